from hypothesis import assume, given
from hypothesis import strategies as st

from parlour_minesweeper.game.events import MinesLaid
from tests.unit.minesweeper.boards import Board, around

seeds = st.integers(0, 2**64)
cells = st.tuples(st.integers(0, 9), st.integers(0, 9))
clicks = st.lists(cells, max_size=12)
FRESH = {"status": "PLAYING", "updates": []}


def classic(seed):
    board = Board(seed)
    board.new()
    return board


def opened(answer):
    values = {(update["r"], update["c"]): update["val"] for update in answer["updates"]}
    assert len(values) == len(answer["updates"]), "a cell is named twice"
    return values


def region(numbers, cell):
    """What a click on a safe cell opens on an untouched board."""
    found, grown = set(), {cell}
    while grown != found:
        found = grown
        grown = found.union(*(around(each) & numbers.keys() for each in found if numbers[each] == 0))
    return {each: numbers[each] for each in found}


@given(seeds)
def test_m1_a_new_game_is_stored_and_answers_playing_with_no_updates(seed):
    board = Board(seed)
    assert board.new() == FRESH
    assert board.fold().status == "playing"
    assert (board.view["cells"], len(board.mines)) == (["#" * 10] * 10, 10)


@given(seeds, clicks, cells)
def test_m2_new_on_a_known_id_leaves_no_trace_of_the_old_game(seed, before, cell):
    board = classic(seed)
    untouched, old_mines = board.view, board.mines
    for each in before:
        board.click(each)
    assert board.new() == FRESH
    assert board.view == untouched | {"round": 2}
    assert board.mines != old_mines
    assert opened(board.click(cell)) == ({cell: 9} if cell in board.mines else region(board.numbers(), cell))


@given(seeds, st.integers(1, 12), st.integers(2, 12), st.data())
def test_m3_the_grid_has_its_size_and_mines_and_each_number_counts_its_neighbours(seed, rows, cols, data):
    mines = data.draw(st.integers(1, rows * cols - 1))
    board = Board(seed).create("ann", rows=rows, cols=cols, mines=mines, firstClick="any")
    numbers = board.numbers()
    for cell in numbers:
        board.play("REVEAL", *cell)
    assert len(board.mines) == mines == rows * cols - len(numbers)
    assert board.view["cells"] == [
        "".join(str(numbers.get((r, c), "#")) for c in range(cols)) for r in range(rows)
    ]


@given(seeds, clicks, st.integers(0, 9))
def test_m4_opening_a_mine_loses_and_shows_that_cell_as_9(seed, before, nth):
    board = classic(seed)
    for cell in sorted(set(before) - board.mines):
        board.click(cell)
    assume(board.view["status"] == "PLAYING")
    row, col = sorted(board.mines)[nth]
    assert board.click((row, col)) == {"status": "LOST", "updates": [{"r": row, "c": col, "val": 9}]}


@given(seeds, st.data())
def test_m5_opening_a_number_reveals_that_cell_alone(seed, data):
    board = classic(seed)
    cell, number = data.draw(st.sampled_from([each for each in board.numbers().items() if each[1]]))
    assert opened(board.click(cell)) == {cell: number}
    version = board.match.version
    assert (board.click(cell), board.match.version) == (FRESH, version)


@given(seeds, st.data())
def test_m6_opening_a_blank_reveals_its_region_and_border(seed, data):
    board = classic(seed)
    numbers = board.numbers()
    cell = data.draw(st.sampled_from([cell for cell, number in numbers.items() if not number]))
    assert opened(board.click(cell)) == region(numbers, cell)


@given(seeds, clicks, st.data())
def test_m7_no_answer_tells_anything_of_an_unopened_cell(seed, moves, data):
    """Moving a mine between two cells that touch nothing open must change nothing that is shown."""
    board = classic(seed)
    *opening, _laid = [record.event for record in board.records]
    answers = [board.click(cell) for cell in moves]
    shown = {cell: value for answer in answers for cell, value in opened(answer).items()}
    hit = [cell for cell in moves if cell in board.mines][:1]
    assert [cell for cell in shown if cell in board.mines] == hit
    assert "".join(board.view["cells"]).count("#") == 100 - len(shown)

    unknown = board.cells.difference(shown, *map(around, shown))
    assume(unknown & board.mines and unknown - board.mines)
    swap = {
        data.draw(st.sampled_from(sorted(some))) for some in (unknown & board.mines, unknown - board.mines)
    }
    moved = tuple(row * 10 + col for row, col in sorted(board.mines ^ swap))
    twin = Board(seed)
    twin.commit([*opening, MinesLaid(moved, None)], "classic")
    assert [twin.click(cell) for cell in moves] == answers
    assert (twin.snapshot(0), twin.events(0)) == (board.snapshot(0), board.events(0))
    assert board.match.seed not in str([board.snapshot(0), board.events(0)])


@given(seeds, st.randoms(use_true_random=True))
def test_m8_the_game_is_won_exactly_when_every_safe_cell_is_open(seed, random):
    board = classic(seed)
    shut = set(board.numbers())
    for cell in random.sample(sorted(shut), len(shut)):
        answer = board.click(cell)
        shut -= opened(answer).keys()
        assert answer["status"] == ("PLAYING" if shut else "WON")
    assert board.click(min(board.mines)) == {"status": "WON", "updates": []}
