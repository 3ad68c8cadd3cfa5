"""Postgres's clock, from which all times come, steps while games are played."""

import pytest

from benchmarks.chaos.postgres import SHIFTABLE_CLOCK, STEP_CLOCK
from parlour_migrations import upgrade
from parlour_minesweeper.classic import RULES
from parlour_process.clock import local_ms
from tests.harness.games.race import Race, begin
from tests.harness.replicas import first_at
from tests.harness.servers import execute
from tests.harness.waiting import until

FOR_EVER_MS = 3_600_000


@pytest.fixture
def database_url(servers):
    execute(url := servers.new_database(), SHIFTABLE_CLOCK)
    upgrade(url, "minesweeper")
    return url


async def step(replicas, replica, seconds):
    replica.within_ms = FOR_EVER_MS
    await replicas.database.execute(STEP_CLOCK.format(seconds=seconds))
    await until(lambda: abs(replica.replica.database.clock.now() - local_ms() - seconds * 1000) < 1000)


async def test_a_step_forward_abandons_no_game_and_costs_no_turn(replicas):
    replica = await replicas.start(Race(), hold_seconds=1)
    replicas.send_heartbeats()
    await until(lambda: replica.replica.connectivity.seconds_unbroken() > 1)
    live, soon = await begin(replica, turnSeconds=30), await begin(replica, turnSeconds=4, goal=1)
    new = (await replica.create("cat", turnSeconds=30))["id"]
    before = [await replicas.types(game) for game in (live, new)]

    await step(replicas, replica, 600)
    # This game's turn runs out by real time, after the hold.
    await until(
        lambda: replicas.database.fetchval("SELECT status = 'finished' FROM streams WHERE stream = $1", soon)
    )

    assert [await replicas.types(game) for game in (live, new)] == before
    moved = await replica.act(live, "ann", "ADD")
    assert (moved["view"]["total"], moved["seats"][0]["auto"]) == (1, False)


async def test_a_step_back_holds_up_no_deadline_and_a_games_time_never_runs_backwards(replicas):
    replica = await replicas.start(Race(), hold_seconds=0)
    replicas.send_heartbeats()
    game = await begin(replica, turnSeconds=3, goal=1)

    await step(replicas, replica, -60)

    assert (
        3_000
        <= await first_at(replicas, game, "Added") - await first_at(replicas, game, "RaceBegan")
        < 15_000
    )


async def test_a_win_across_a_step_back_has_its_true_time(replicas):
    replica = await replicas.start(RULES)
    game = (await replica.create("ann", level="beginner"))["id"]
    began = local_ms()
    view = (await replica.act(game, "ann", "REVEAL", row=0, col=0))["view"]
    least = -local_ms()
    await step(replicas, replica, -60)
    least += local_ms()

    mines = await replicas.database.fetchval(
        "SELECT ARRAY(SELECT json_array_elements_text(data -> 'mines')::int)"
        " FROM events WHERE type = 'MinesLaid'"
    )
    while view["status"] == "PLAYING":
        cell = next(n for n, mark in enumerate("".join(view["cells"])) if mark == "#" and n not in mines)
        view = (await replica.act(game, "ann", "REVEAL", row=cell // 9, col=cell % 9))["view"]

    took = await replicas.database.fetchval(
        "SELECT (data ->> 'timeMs')::int FROM events WHERE type = 'FieldCleared'"
    )
    assert least - 100 <= took <= local_ms() - began + 100
    assert took > 0
