import json

from tests.harness.cli import parlour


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
