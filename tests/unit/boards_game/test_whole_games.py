import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from benchmarks import boards_games
from parlour_boards import files
from parlour_boards.design.templates import TEMPLATE_NAMES, template
from parlour_boards.game import Boards
from parlour_engine.simulation.plan import RANDOM_BOT, Plan
from parlour_engine.simulation.playing import play
from parlour_protocol.boards.game import BoardsOptions
from tests.harness.boards_game import board_of, copied

SAMPLES = os.environ.get("PARLOUR_BOARD_SAMPLES")
FREE = dict.fromkeys(("base_price", "mortgage_value", "house_cost", "hotel_cost"), 0)


def ending(board, bots=(), seed=0, **options):
    game = play(Plan(Boards(), BoardsOptions(**options), seats=4, bots=bots, setup=copied(board)), seed)
    assert game.error is None
    return game.outcome.ending


@pytest.mark.parametrize("name", TEMPLATE_NAMES)
def test_bots_play_each_template_to_a_bankruptcy(name):
    assert ending(template(name)).reason == "bankruptcy"


@pytest.mark.parametrize("name", TEMPLATE_NAMES)
def test_picking_at_random_from_legal_finishes_each_template(name):
    assert ending(template(name), bots=[RANDOM_BOT], max_rounds=40).winners


@pytest.mark.parametrize("cash", [0, 1500])
@pytest.mark.parametrize(
    "board",
    [board_of({}, length=4), board_of({1: FREE, 2: FREE}, length=4), board_of({1: {"base_price": 10**9}})],
    ids=["nothing to buy", "everything free", "nothing affordable"],
)
def test_odd_boards_can_be_played_out(board, cash):
    assert ending(board, starting_cash=cash, max_rounds=20).winners


@pytest.mark.skipif(not SAMPLES, reason="PARLOUR_BOARD_SAMPLES names no folder of board files")
@pytest.mark.parametrize("path", sorted(Path(SAMPLES).iterdir()) if SAMPLES else [None], ids=str)
def test_each_imported_sample_can_be_played_out(path):
    boards = files.read(path.read_bytes()).boards
    assert boards
    assert all(ending(board, max_rounds=300).winners for board in boards)


def test_a_few_games_of_the_benchmark_end_by_bankruptcy():
    result = CliRunner().invoke(boards_games.app, ["--games", "5"])
    assert result.exit_code == 0
    assert "5 games, 0 stalls, 0 errors" in result.stdout


def test_a_stall_fails_the_benchmark_and_names_its_seed():
    result = CliRunner().invoke(boards_games.app, ["--games", "1", "--seed", "7", "--most-steps", "3"])
    assert result.exit_code == 1
    assert "seed 7 stalled" in result.stderr
    assert "Under 90%" in result.stderr
