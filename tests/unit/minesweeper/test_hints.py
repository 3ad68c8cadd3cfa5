from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_minesweeper.solver.clues import Clue
from parlour_minesweeper.solver.odds import odds
from tests.unit.minesweeper.boards import Board, around

randoms = st.randoms(use_true_random=True)


def picture(rows, cols, mines):
    return ["".join("*" if (r, c) in mines else "." for c in range(cols)) for r in range(rows)]


def marks(board):
    return {(r, c): mark for r, row in enumerate(board.view["cells"]) for c, mark in enumerate(row)}


def ask(board):
    board.command("ann", "HINT")
    return board.view["hint"]


def played(rows, cols, mines, moves):
    board = Board.drawn(*picture(rows, cols, mines))
    for move, cell in moves:
        board.play(move, *cell)
    return board


def small_position(random):
    """A round under way, as the arguments of `played`. Its flags are placed blindly."""
    while True:
        rows, cols = random.randint(1, 4), random.randint(3, 5)
        cells = list(product(range(rows), range(cols)))
        mines = set(random.sample(cells, random.randint(1, min(6, len(cells) - 2))))
        safe = [cell for cell in cells if cell not in mines]
        first, *others = random.sample(safe, random.randint(1, len(safe) // 2))
        flags = random.sample(cells, random.randint(0, 3))
        moves = [("REVEAL", first), *(("FLAG", c) for c in flags), *(("REVEAL", c) for c in others)]
        if played(rows, cols, mines, moves).view["status"] == "PLAYING":
            return rows, cols, mines, moves


def fitting(shown, hidden, counts):
    """By brute force, every set of `hidden` cells, of one of these sizes, that fits the numbers."""
    numbers = [(around(cell), int(mark)) for cell, mark in shown.items() if mark.isdigit()]
    layouts = (set(layout) for count in counts for layout in combinations(sorted(hidden), count))
    return [layout for layout in layouts if all(len(near & layout) == n for near, n in numbers)]


def unopened(shown):
    return {cell for cell, mark in shown.items() if not mark.isdigit()}


@settings(max_examples=400)
@given(randoms)
def test_a_hint_is_a_safe_cell_whenever_there_is_one_and_else_the_odds_of_brute_force(random):
    board = played(*small_position(random))
    shown, hint = marks(board), ask(board)
    layouts = fitting(shown, unopened(shown), [len(board.mines)])
    mined = Counter(cell for layout in layouts for cell in layout)
    risks = {cell: mined[cell] / len(layouts) for cell in unopened(shown)}
    cell = hint["row"], hint["col"]
    assert hint["exact"]
    assert risks[cell] == min(risks.values())
    assert hint["safe"] == (risks[cell] == 0)
    if hint["safe"]:
        only_flagged = all(shown[other] == "F" for other in risks if risks[other] == 0)
        assert (shown[cell] == "F") == only_flagged == ("flag is wrong" in hint["reason"])
    else:
        assert {(r, c): hint["probabilities"][r][c] for r, c in shown} == dict.fromkeys(shown) | risks


@settings(max_examples=300)
@given(randoms)
def test_the_numbers_that_a_hint_cites_prove_it_by_themselves(random):
    board = played(*small_position(random))
    shown, hint = marks(board), ask(board)
    if cited := {(each["row"], each["col"]): shown[each["row"], each["col"]] for each in hint["because"]}:
        hidden = unopened(shown) & set().union(*map(around, cited))
        layouts = fitting(cited, hidden, range(len(hidden) + 1))
        assert (hint["row"], hint["col"]) in hidden.difference(*layouts)
    else:
        assert not hint["safe"] or "no arrangement" in hint["reason"]


@given(randoms)
def test_boards_that_look_alike_give_the_same_hint_and_stats(random):
    while True:
        rows, cols, mines, moves = small_position(random)
        board = played(rows, cols, mines, moves)
        shown = marks(board)
        if twins := [each for each in fitting(shown, unopened(shown), [len(mines)]) if each != mines]:
            break
    twin = played(rows, cols, random.choice(twins), moves)
    assert ask(twin) == ask(board)
    assert (twin.snapshot(0), twin.events(0)) == (board.snapshot(0), board.events(0))


@pytest.mark.parametrize(("level", "games"), [("beginner", 10), ("intermediate", 3), ("expert", 2)])
def test_following_hints_clears_a_no_guess_board(level, games):
    for seed in range(games):
        board = Board(seed).create("ann", level=level, noGuess=True)
        while board.state.status == "PLAYING":
            hint = ask(board)
            assert hint["safe"]
            assert board.play("REVEAL", hint["row"], hint["col"])
        assert board.view["status"] == "WON"


def test_a_hint_lasts_until_the_next_click_and_its_mark_until_the_next_round():
    board = Board.drawn("*.*.")
    board.play("REVEAL", 0, 1)
    assert not board.view["stats"]["hinted"]
    assert ask(board)["col"] == 3
    assert board.command("ann", "HINT") == []
    *_, cleared = board.play("REVEAL", 0, 3)
    assert (cleared.hinted, board.view["stats"]["hinted"], board.view["stats"]["clicks"]) == (True, True, 2)
    assert "hint" not in board.view
    assert board.command("ann", "HINT") == []
    board.command("ann", "RESTART")
    assert not board.view["stats"]["hinted"]


def test_a_first_click_that_can_lose_is_not_called_safe():
    hint = ask(Board().create("ann", firstClick="any"))
    assert (hint["safe"], hint["probabilities"]) == (False, [[0.1] * 10] * 10)


def test_a_tiny_risk_is_not_rounded_to_none():
    hint = ask(Board().create("ann", rows=100, cols=100, mines=1, firstClick="any"))
    assert "under 0.1%" in hint["reason"]


def test_a_position_too_hard_to_count_gets_an_estimate_that_says_so_and_claims_no_certainty():
    random, lattice = Random(1), set(product(range(1, 29, 2), repeat=2))
    # Middling numbers, two cells apart, settle nothing and all depend on each other.
    mines = {cell for cell in product(range(29), repeat=2) if cell not in lattice and random.random() < 0.45}
    numbers = [cell for cell in sorted(lattice) if 3 <= len(around(cell) & mines) <= 5]
    board = played(29, 29, mines, [("REVEAL", cell) for cell in numbers])
    hint = ask(board)
    assert (hint["safe"], hint["exact"]) == (False, False)
    assert "estimate" in hint["reason"]
    assert all(0 < hint["probabilities"][r][c] < 1 for r, c in unopened(marks(board)))


def test_a_stretch_too_hard_to_count_hides_no_safe_cell_in_another():
    long = [Clue(frozenset(range(start, start + 6)), 3) for start in range(10, 200, 2)]
    short = [Clue(frozenset(cells), 1) for cells in ({0, 1}, {2, 3})] + [Clue(frozenset(range(5)), 2)]
    counted = odds(long + short, others=50, mines=110, budget=100)
    assert not counted.is_exact
    assert [cell for cell, risk in counted.cells.items() if risk == 0] == [4]


def test_a_reason_counts_rows_and_columns_from_one():
    hint = ask(played(1, 5, {(0, 1), (0, 4)}, [("REVEAL", (0, 0)), ("REVEAL", (0, 2))]))
    assert (hint["row"], hint["col"]) == (0, 3)
    assert "the 1 at row 1, column 3 " in hint["reason"]
