import hashlib

import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_minesweeper.solver import no_guess
from parlour_protocol.errors import Refusal
from tests.unit.minesweeper.boards import Board, around, outsiders_board

seeds = st.integers(0, 2**64)


@given(seeds, st.sampled_from(["beginner", "intermediate", "expert"]), st.data())
def test_an_outside_solver_clears_every_no_guess_board(seed, level, data):
    board = Board(seed).create("ann", level=level, noGuess=True)
    plan, start = board.state.plan, data.draw(st.sampled_from(sorted(board.cells)))
    laid, *_ = board.play("REVEAL", *start)
    assert len(board.mines) == plan.mines
    assert not board.mines & {start, *around(start)}
    assert ms_toollib.is_solvable(outsiders_board(plan.rows, plan.cols, laid.mines), *start)


def test_the_outside_solver_fails_on_a_board_that_needs_a_guess():
    # No number tells the corner from the cell to its right. ms_toollib aborts on a much smaller board.
    assert not ms_toollib.is_solvable(outsiders_board(9, 9, [0, 2, 11]), 8, 8)


@given(seeds, st.integers(1, 6), st.integers(4, 6), st.data())
def test_at_any_density_a_board_is_refused_or_needs_no_guess(seed, rows, cols, data):
    mines = data.draw(st.integers(1, rows * cols - min(rows, 3) * 3))
    board = Board(seed).create("ann", rows=rows, cols=cols, mines=mines, noGuess=True)
    start = data.draw(st.sampled_from(sorted(board.cells)))
    with pytest.MonkeyPatch.context() as patch:
        # A smaller budget changes no layout, and only gives up sooner.
        patch.setattr(no_guess, "_BUDGET", 3_000)
        if no_guess.lay(rows, cols, mines, start[0] * cols + start[1], board.match.seed, ()) is None:
            return
    board.play("REVEAL", *start)
    while board.state.status == "PLAYING":
        [given] = board.command("ann", "HINT")
        assert given.advice.odds is None
        board.play("REVEAL", *divmod(given.advice.cell, cols))
    assert board.state.status == "WON"


def test_a_board_that_must_end_in_a_guess_is_refused():
    board = Board().create("ann", rows=2, cols=4, mines=1, noGuess=True)
    # From here the mine is in the last column, and nothing can say in which row.
    with pytest.raises(Refusal, match=r"TOO_DENSE.*fewer mines"):
        board.play("REVEAL", 0, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"firstClick": "any"}, "first click is a guess"), ({"firstClick": "safe", "mines": 92}, "at most 91")],
)
def test_options_that_rule_out_no_guess_are_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        Board().create("ann", noGuess=True, **options)


@pytest.mark.parametrize(
    ("arguments", "digest"),
    [
        ((9, 9, 10, 40, "00" * 32, ()), "4772fc9ecdb4d37a"),
        ((6, 6, 10, 0, "01" * 32, ("salt",)), "3d27727a62f81252"),
        ((16, 30, 99, 255, "02" * 32, ()), "5899e61c02f614a7"),
        ((16, 30, 130, 0, "03" * 32, ()), "77526de93e49e0b1"),
        ((50, 50, 500, 1275, "04" * 32, ()), "ba244ded644bf4d6"),
    ],
)
def test_generator_1_lays_these_mines_for_ever(arguments, digest):
    mines = ",".join(map(str, no_guess.lay(*arguments)))
    assert hashlib.sha256(mines.encode()).hexdigest()[:16] == digest
