import json
import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from parlour_boards import files
from parlour_boards.design.templates import template
from parlour_cli.exports import read_lines
from parlour_client import Client
from tests.harness.cli import fetch, parlour
from tests.harness.simulating import results
from tests.harness.stack import PARLOUR, environment
from tests.harness.waiting import until, until_sync


async def test_simulated_games_import_and_the_stats_routes_agree_on_who_won(new_stack, tmp_path):
    (board := tmp_path / "board.csv").write_bytes(files.write(template("quick"), "csv"))
    runs = {
        "minesweeper": ["--options", '{"level": "beginner"}'],
        "jackaroo": ["--options", '{"playerCount": 2}'],
        "boards": ["--options", '{"maxRounds": 10}', "--seats", 3, "--board", board],
    }
    paths = {kind: tmp_path / f"{kind}.ndjson" for kind in runs}
    printed = {
        kind: results(kind, *runs[kind], "--games", 4, "--jobs", 1, "-o", paths[kind]) for kind in runs
    }
    wins = {kind: [seat["count"] for seat in printed[kind]["winsBySeat"]] for kind in runs}
    stack = new_stack()

    done = parlour("events", "import", *paths.values(), "--data", stack.data)

    assert (done.returncode, done.stderr) == (0, "")
    for kind, path in paths.items():
        feed = fetch(f"{stack.url}/api/v1/events/{kind}", token=stack.analyst_token).splitlines()
        assert list(map(json.loads, feed)) == list(map(json.loads, read_lines(path)))
    async with Client(stack.url, stack.analyst_token) as client:

        async def are_counted():
            statuses = [await client.projections.status(kind) for kind in runs]
            return all(each.position == each.end for each in statuses)

        await until(are_counted)
        for kind in ("jackaroo", "boards"):
            [table] = (await client.stats.win_rates(kind)).tables
            assert (table.games, table.wins) == (4, wins[kind])
        assert table.ruleset != "classic"
        assert wins["minesweeper"] != [0]
        assert not (await client.stats.leaderboard("beginner")).entries
    assert "Traceback" not in stack.logs()


@pytest.mark.parametrize("stop", ["Ctrl-C at the start", "Ctrl-C in play", "SIGTERM"])
def test_a_run_that_is_stopped_leaves_no_file_and_no_worker(tmp_path, stop):
    command = [
        *PARLOUR,
        "simulate",
        "jackaroo",
        "--games",
        "5000",
        "--jobs",
        "2",
        "-o",
        tmp_path / "a.ndjson",
    ]
    with subprocess.Popen(
        command, env=environment(), stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as running:
        try:
            until_sync(lambda: len(psutil.Process(running.pid).children()) >= 3, timeout=60)
            if stop != "Ctrl-C at the start":
                until_sync(lambda: any(each.stat().st_size for each in tmp_path.iterdir()), timeout=60)
            if stop == "SIGTERM":
                running.terminate()
            else:
                os.killpg(running.pid, signal.SIGINT)
            # The workers share its standard error, which closes only once they have all gone.
            [said] = running.communicate(timeout=30)[1].splitlines()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGKILL)
    assert (running.returncode, list(tmp_path.iterdir())) == (130, [])
    assert said.startswith("Stopped after")
    assert said.endswith("a.ndjson was not written.")
