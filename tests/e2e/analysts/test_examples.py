"""The examples of docs/reference/event-log.md, run as they are written."""

import asyncio
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import asyncpg
import nats

from parlour_cli.local import find_running
from parlour_migrations.roles import ANALYST_VIEWS
from tests.harness.manual import examples, read_page, shell_environment
from tests.harness.playing import caught_up, sweep, trade_to_the_end
from tests.harness.waiting import until

PAGE = read_page("event-log")
STREAM = "PARLOUR_MINESWEEPER"


def test_every_example_is_in_a_language_that_is_run():
    assert set(re.findall(r"^```(\w+)", PAGE, re.MULTILINE)) == {"sh", "python", "sql"}


async def test_the_examples_give_what_was_played(new_stack, connect, tmp_path):
    """On a stack of its own, which makes the figures exact and has a stream that may be purged."""
    stack = new_stack(env={"PARLOUR_RATE_LIMIT": "off"})
    player, analyst = (
        await connect(stack.url).guest(name="Ada"),
        connect(stack.url).holding(stack.analyst_token),
    )
    game = await trade_to_the_end(player)
    times = [(await sweep(player, analyst))["view"]["stats"]["timeMs"] for _ in range(2)]
    settings = {"PARLOUR_DATA": str(stack.data), "PARLOUR_NATS_URL": stack.nats_url, "GAME": game["id"]}
    env = shell_environment(settings)

    async def run(*command):
        options = {"env": env, "cwd": tmp_path, "capture_output": True, "text": True, "timeout": 90}
        done = await asyncio.to_thread(subprocess.run, command, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    printed = await run("sh", "-ec", "".join(examples(PAGE, "sh")))
    assert "Wrote 2 events to wins.csv" in printed
    assert "imported 0 events" in printed
    assert "1 verified" in printed
    # The one line of the analysts' page that needs a server. test_questions.py runs the rest.
    await run("sh", "-ec", examples(read_page("analysts"), "sh")[0].splitlines()[0])
    assert (tmp_path / "minesweeper.ndjson").read_text().count('"FieldCleared"') == 2

    with_duckdb, consumer = examples(PAGE, "python")
    squares = (await analyst.get("/api/v1/stats/boards/classic/squares")).ok()["squares"]
    dearest = sorted((each for each in squares if each["rent"]), key=lambda each: -each["rent"])[:5]
    assert dearest
    rents = await run(sys.executable, "-c", with_duckdb)
    assert rents.splitlines() == [f"{each['position']} {each['rent']}" for each in dearest]

    await caught_up(analyst, "minesweeper")
    await assert_sql_is_true(find_running(stack.data).status.analyst_database_url, min(times))

    async def consumer_has(times):
        async def has():
            return await run(sys.executable, "-c", consumer) == f"{len(times)} {min(times)}\n"

        await until(has, timeout=45)

    await consumer_has(times)
    times.append((await sweep(player, analyst))["view"]["stats"]["timeMs"])
    await consumer_has(times)
    # As after a restore: the consumer holds a win that the log has not, and the stream is refilled.
    with closing(sqlite3.connect(tmp_path / "wins.db")) as db, db:
        db.execute("INSERT INTO wins SELECT max(position) + 1, -1, consumer FROM wins")
    async with await nats.connect(stack.nats_url) as client:
        await client.jetstream().purge_stream(STREAM)
    await consumer_has(times)


async def assert_sql_is_true(url, best_time):
    connection = await asyncpg.connect(url)
    try:
        [day], [fastest] = [await connection.fetch(example) for example in examples(PAGE, "sql")]
        assert (day["begun"], day["finished"]) == (1, 1)
        assert (fastest["name"], fastest["ms"]) == ("Ada", best_time)
        assert fastest["at"].tzinfo
        section = PAGE.partition("## SQL")[2].partition("## JetStream")[0]
        for view in ANALYST_VIEWS:
            columns = (await connection.prepare(f"TABLE boards.{view}")).get_attributes()
            assert [column.name for column in columns if f"`{column.name}`" not in section] == []
    finally:
        await connection.close()
