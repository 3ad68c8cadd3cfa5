import ms_toollib
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.minesweeper.boards import Board, outsiders_board


@given(st.integers(0, 2**64), st.integers(2, 12), st.integers(2, 12), st.data())
def test_3bv_agrees_with_an_outside_count_and_is_the_clicks_of_perfect_play(seed, rows, cols, data):
    mines = data.draw(st.integers(1, rows * cols // 2))
    board = Board(seed).create("ann", rows=rows, cols=cols, mines=mines, firstClick="any")
    numbers = board.numbers()
    for cell in sorted(numbers, key=numbers.get):
        board.play("REVEAL", *cell)
    stats = board.view["stats"]
    theirs = ms_toollib.cal_bbbv(outsiders_board(rows, cols, [r * cols + c for r, c in board.mines]))
    assert (stats["bbbv"], stats["clicks"], stats["efficiency"]) == (theirs, theirs, 1)


def test_a_win_is_rated_by_its_time_and_clicks():
    board = Board.drawn(".*.*.")
    for move, col in [("REVEAL", 0), ("FLAG", 1), ("REVEAL", 2), ("REVEAL", 4)]:
        assert "bbbv" not in board.view["stats"]
        board.now += 500
        board.play(move, 0, col)
    stats = board.view["stats"]
    assert [stats[name] for name in ("timeMs", "bbbv", "bbbvPerSecond", "efficiency")] == [1_500, 3, 2, 0.75]


def test_a_loss_is_not_rated_since_3bv_would_tell_of_unopened_cells():
    board = Board.drawn(".*.*.")
    board.play("REVEAL", 0, 1)
    assert board.view["stats"].keys() == {"timeMs", "clicks", "startedAt", "hinted"}
