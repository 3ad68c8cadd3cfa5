import asyncio

import pytest

from tests.harness.moves import KIND, flag
from tests.harness.scraping import Scraper

SOCKETS = 300
# The sampled count of tasks includes whichever of the gateway's periodic checks are in flight.
PASSING_TASKS = 10


@pytest.fixture
def scraper(stack, connect):
    return Scraper(stack, connect)


async def test_each_process_serves_its_own_metrics_and_the_public_port_serves_none(scraper, visitor):
    assert len({each["metricsUrl"] for each in scraper.processes}) == 9
    for process in scraper.processes:
        values = {sample.name: sample.value for sample in await scraper.samples(process)}
        assert values["parlour_nats_up"] == 1
        assert ("parlour_sockets" in values) == (process["name"] == "gateway")
        assert values.get("parlour_postgres_up") != 0
    assert (await visitor.get("/metrics")).refusal == (404, "NOT_FOUND")


async def test_commands_move_the_rates_the_latencies_and_the_conflicts(scraper, player):
    acts = {"service": KIND, "operation": "Act", "code": "OK"}
    least = [
        (5, "gateway", "http_responses_total", {"status": "200"}),
        (5, "gateway", "operation_seconds_count", acts),
        (5, KIND, "operation_seconds_count", acts),
        (1e-6, "gateway", "operation_seconds_sum", acts),
        (1e-6, KIND, "append_seconds_sum", {}),
        (4, KIND, "events_total", {}),
        (1, KIND, "conflicts_total", {"why": "repeated"}),
    ]
    game = await player.create(KIND)
    before = [await scraper.total(name, metric, **labels) for _, name, metric, labels in least]
    for cell in (1, 2, 3, 4, 4):
        await player.act(game, flag(cell), key=f"flag-{cell}")
    for start, (rise, name, metric, labels) in zip(before, least, strict=True):
        await scraper.shows(name, metric, lambda total, least=start + rise: total >= least, **labels)


async def test_abrupt_disconnects_leave_no_task_and_no_subscription(scraper, player):
    games = [await player.create(KIND) for _ in range(30)]
    gauges = ("sockets", "subscriptions", "watched_games")
    for gauge in gauges:
        await scraper.shows("gateway", gauge, lambda count: count == 0)
    tasks = await scraper.total("gateway", "tasks")

    sockets = await asyncio.gather(*(player.watch(games[n % len(games)]) for n in range(SOCKETS)))
    assert await scraper.total("gateway", "sockets") == SOCKETS
    assert await scraper.total("gateway", "subscriptions") == SOCKETS
    assert await scraper.total("gateway", "watched_games") >= len(games)
    await scraper.shows("gateway", "tasks", lambda count: count >= SOCKETS)
    for socket in sockets:
        socket.connection._conn.transport.abort()

    for gauge in gauges:
        await scraper.shows("gateway", gauge, lambda count: count == 0)
    await scraper.shows("gateway", "tasks", lambda count: count <= tasks + PASSING_TASKS)
