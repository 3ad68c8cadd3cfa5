import json

import pytest

from parlour_cli.bench.figures import Tally
from tests.cli.player import parlour


def test_bench_plays_all_three_games_on_the_local_stack_with_no_move_refused(stack):
    done = parlour("bench", "--data", stack.data, "--players", "5", "--seconds", "2", "--json")
    assert done.returncode == 0, done.stderr
    outcome = json.loads(done.stdout)
    games = outcome["games"]
    assert {name: each["players"] for name, each in games.items()} == {
        "minesweeper": 1,
        "jackaroo": 2,
        "boards": 2,
    }
    assert all(each["moves"] > 0 and 0 < each["p50Ms"] <= each["p99Ms"] for each in games.values())
    assert outcome["total"]["moves"] == sum(each["moves"] for each in games.values())
    assert outcome["total"]["errors"] == {}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--game", "boards", "--players", "3"], "must be even"), (["--players", "4"], "at least 5 players")],
)
def test_players_who_cannot_all_be_seated_are_refused(tmp_path, arguments, cause):
    done = parlour("bench", "--data", tmp_path, *arguments)
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_percentile_is_the_latency_that_its_share_of_moves_did_not_exceed():
    tally = Tally()
    assert tally.milliseconds(0.5) is None
    for milliseconds in range(200, 0, -1):
        tally.moved(milliseconds / 1000)
    assert (tally.milliseconds(0.5), tally.milliseconds(0.99)) == (100, 198)
