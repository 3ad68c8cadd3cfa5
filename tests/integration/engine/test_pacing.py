"""Bots that nobody waits for, and the games that one caller may keep running."""

import asyncio

import pytest

from parlour_engine.runtime.commands import pacing
from parlour_protocol.errors import Refusal
from tests.harness.games.race import Race
from tests.harness.replicas import outcomes
from tests.harness.waiting import until

MOVES = (
    "SELECT array_agg(extract(epoch FROM at)::float ORDER BY position) FROM events"
    " WHERE stream = $1 AND type = 'Added'"
)


async def left_to_bots(replica, who, goal=10**6):
    game = (await replica.create(who, botDelayMs=0, goal=goal))["id"]
    await replica.act(game, who, "ADD_BOT")
    await replica.act(game, who, "LEAVE")
    return game


async def times_of(replicas, game, count):
    async def enough():
        times = await replicas.database.fetchval(MOVES, game) or []
        return len(times) >= count and times

    return await until(enough)


@pytest.fixture(autouse=True)
async def _no_game_plays_on(replicas):
    yield
    await replicas.stop_replicas()
    await replicas.database.execute("UPDATE streams SET wake_at = NULL")


async def test_bots_left_alone_slow_down_and_a_reader_wakes_them(replicas, monkeypatch):
    monkeypatch.setattr(pacing, "_ATTENDED_MS", 300)
    monkeypatch.setattr(pacing, "_LEAST_PAUSE_MS", 60_000)
    replica = await replicas.start(Race())
    game = await left_to_bots(replica, "ann")
    resting = "SELECT wake_at > $2 FROM streams WHERE stream = $1"

    await until(
        lambda: replicas.database.fetchval(resting, game, replica.replica.database.clock.now() + 30_000)
    )
    made = len(await times_of(replicas, game, 1))
    assert made < 12

    await replica.read(game, None)
    await times_of(replicas, game, made + 2)


async def test_a_persons_bots_answer_at_once_until_their_allowance_is_spent(replicas):
    replica = await replicas.start(Race(), player_bot_moves=0.5, spare_bot_moves=4)
    game = (await replica.create("ann", botDelayMs=0))["id"]
    await replica.act(game, "ann", "ADD_BOT")
    for turn in range(1, 9):
        await replica.act(game, "ann", "ADD")
        times = await times_of(replicas, game, 2 * turn)

    pauses = [bot - person for person, bot in zip(times[::2], times[1::2], strict=True)]
    assert min(pauses[:5]) < 0.2 <= min(pauses[-2:])


async def test_with_limits_off_bots_run_free(replicas):
    replica = await replicas.start(Race(), rate_limit="off", spare_bot_moves=0.001, player_games=1)
    replica.address = "192.0.2.1"
    for game in [await left_to_bots(replica, "ann", goal=60) for _ in range(2)]:
        await times_of(replicas, game, 20)


async def test_unfinished_games_are_limited_by_player_and_by_address(replicas):
    replica = await replicas.start(Race(), player_games=3, address_games=5)
    replica.address = "192.0.2.1"

    made = await outcomes(replica.create("ann", goal=1) for _ in range(6))
    assert made.count("RATE_LIMITED") == 3
    await asyncio.gather(replica.create("bob"), replica.create("cat"))
    with pytest.raises(Refusal, match="an address may have 5 unfinished games"):
        await replica.create("dan")
    with pytest.raises(Refusal, match="a player may have 3 unfinished games"):
        await replica.create("ann")

    await replica.act(next(game for game in made if game != "RATE_LIMITED")["id"], "ann", "LEAVE")
    await replica.create("ann")
    replica.address = "192.0.2.2"
    await replica.create("dan")
