import pytest

from parlour_engine.core.chance import Chance, seed_hash
from parlour_minesweeper.game.events import MinesLaid
from parlour_protocol.errors import Refusal
from tests.harness.events import names
from tests.unit.minesweeper.boards import Board, around


@pytest.mark.parametrize(("first_click", "clear"), [("opening", around((2, 2))), ("safe", set())])
def test_the_first_click_is_spared_on_the_fullest_board(first_click, clear):
    board = Board().create("ann", rows=5, cols=5, mines=24 - len(clear), firstClick=first_click)
    board.play("REVEAL", 2, 2)
    assert board.cells - board.mines == {(2, 2), *clear}
    assert board.snapshot(0)["result"] == {"winners": [0], "reason": "cleared"}


def test_with_first_click_any_the_first_click_can_lose():
    board = Board().create("ann", firstClick="any")
    assert names(board.play("REVEAL", *min(board.mines))) == ["MineHit"]


def test_a_disclosed_seed_gives_the_mines():
    board = Board().create("ann", firstClick="any", revealOnEnd=True)
    assert board.snapshot(0)["fairness"]["seed"] is None
    board.play("REVEAL", *min(board.mines))
    fairness = board.snapshot(0)["fairness"]
    assert seed_hash(fairness["seed"]) == fairness["seedHash"]
    drawn = Chance(fairness["seed"], [], "mines").sample(range(100), 10)
    assert sorted(drawn) == [cell for cell, mark in enumerate("".join(board.view["cells"])) if mark == "*"]


def test_a_flag_toggles_and_guards_its_cell_before_the_first_reveal():
    board = Board().create("ann")
    board.play("FLAG", 0, 1)
    assert board.play("REVEAL", 0, 1) == []
    assert board.view["cells"][0] == "#F########"
    board.play("FLAG", 0, 1)
    assert board.view["cells"][0] == "#" * 10


def test_a_flood_leaves_flags_shut_and_an_open_cell_takes_no_flag():
    board = Board.drawn("...", "...", "..*")
    board.play("FLAG", 0, 2)
    board.play("REVEAL", 0, 0)
    assert board.view["cells"] == ["00F", "011", "01#"]
    assert board.play("FLAG", 0, 0) == []


@pytest.mark.parametrize(
    ("flags", "status", "cells"),
    [
        ([], "PLAYING", ["###", "#1#", "###"]),
        ([(0, 0), (0, 2)], "PLAYING", ["F#F", "#1#", "###"]),
        ([(0, 2)], "WON", ["01F", "011", "000"]),
        ([(2, 1)], "LOST", ["01*", "01#", "0F#"]),
    ],
    ids=["too few flags", "too many", "the right flag", "a wrong flag"],
)
def test_a_chord_trusts_the_flags_around_a_number(flags, status, cells):
    board = Board.drawn("..*", "...", "...")
    board.play("REVEAL", 1, 1)
    for flag in flags:
        board.play("FLAG", *flag)
    board.play("CHORD", 1, 1)
    assert (board.view["status"], board.view["cells"]) == (status, cells)


def test_an_ended_round_takes_no_move_but_restarts_with_a_fresh_seed():
    board = Board.drawn("*.*")
    fresh = board.snapshot(0)
    board.play("REVEAL", 0, 0)
    assert [board.play(move, 0, 1) for move in ("REVEAL", "FLAG", "CHORD")] == [[], [], []]
    board.command("ann", "RESTART")
    again = board.snapshot(0)
    assert (again["status"], again["result"]) == ("playing", None)
    assert again["view"] == fresh["view"] | {"round": 2}
    assert again["fairness"]["seedHash"] != fresh["fairness"]["seedHash"]


@pytest.mark.parametrize(("flagged", "mark"), [(True, "F"), (False, "#")])
@pytest.mark.parametrize("toggles", [0, 1])
def test_a_flag_that_is_set_twice_stays_as_it_was_set(toggles, flagged, mark):
    board = Board.drawn("*..")
    for _ in range(toggles):
        board.play("FLAG", 0, 0)
    board.command("ann", "FLAG", row=0, col=0, flagged=flagged)
    assert board.command("ann", "FLAG", row=0, col=0, flagged=flagged) == []
    assert board.view["cells"] == [f"{mark}##"]


@pytest.mark.parametrize("command", ["REVEAL", "FLAG", "CHORD", "RESTART"])
def test_a_command_for_another_round_does_nothing(command):
    board = Board.drawn("*..")
    board.command("ann", "RESTART", round=1)
    board.commit([MinesLaid((0,), None)])
    board.play("REVEAL", 0, 1)
    if command == "CHORD":
        board.play("FLAG", 0, 0)
    cell = {} if command == "RESTART" else {"row": 0, "col": 1 if command == "CHORD" else 2}
    assert [board.command("ann", command, round=stale, **cell) for stale in (1, 3)] == [[], []]
    assert board.command("ann", command, round=2, **cell)


def test_time_runs_from_the_first_reveal():
    board = Board.drawn(".*.*.")
    for move, col in [("FLAG", 1), ("REVEAL", 0), ("REVEAL", 0), ("REVEAL", 2)]:
        board.now += 1_000
        board.play(move, 0, col)
    assert (board.view["stats"]["timeMs"], board.view["stats"]["clicks"]) == (2_000, 3)


@pytest.mark.parametrize("cell", [(1, 0), (0, 3)])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(Refusal, match="off the board"):
        Board.drawn("*..").play("REVEAL", *cell)
