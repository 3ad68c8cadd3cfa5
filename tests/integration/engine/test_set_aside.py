"""One game that cannot go on must hold up no other."""

import pytest

from parlour_engine.core.projection import RECORDS, Results, Tally
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal
from tests.harness.games.race import Race, begin
from tests.harness.waiting import until

SET_SCHEMA = "UPDATE events SET schema = $2 WHERE stream = $1 AND version = 2"


class BrokenBot(Race):
    is_broken = [True]  # noqa: RUF012

    def bot(self, view, seat, legal, random):
        if self.is_broken[0]:
            raise KeyError("planted")
        return legal[0]


class BrokenCounts(Results):
    def count(self, occasion):
        goal = occasion.table.game.goal
        if goal == 2:
            raise KeyError("planted")
        return [Tally("unstorable", "\0", "key")] if goal == 3 else super().count(occasion)


async def is_set_aside(replicas, game):
    return await replicas.database.fetchval("SELECT EXISTS (SELECT FROM set_aside WHERE stream = $1)", game)


async def test_an_unreadable_game_is_left_out_of_quick_match_until_it_is_mended(replicas, one):
    broken = (await one.create("ann", match=True, goal=7))["id"]
    await replicas.database.execute(SET_SCHEMA, broken, 99)
    cold = await replicas.start(Race(), set_aside_seconds=0.2)

    async def is_listed():
        return broken in [
            game["id"] for game in (await cold.json(rpc.ListGames(None, None, None, 50)))["games"]
        ]

    bob, cat = [await cold.create(who, match=True, goal=7) for who in ("bob", "cat")]
    assert bob["id"] == cat["id"] != broken
    with pytest.raises(Refusal, match="set aside"):
        await cold.read(broken, "ann")
    assert (await cold.replica.set_aside.count(), await is_listed()) == (1, False)
    assert (
        await replicas.database.fetchval("SELECT deadline_at FROM streams WHERE stream = $1", broken) is None
    )

    await replicas.database.execute(SET_SCHEMA, broken, 1)
    await until(is_listed)
    assert (await cold.create("dan", match=True, goal=7))["id"] == broken
    assert await cold.replica.set_aside.count() == 0


async def test_a_game_whose_bot_fails_waits_for_the_mended_rules(replicas):
    replica = await replicas.start(BrokenBot(), set_aside_seconds=0.2)
    game = (await replica.create("ann", botDelayMs=0, goal=2))["id"]
    await replica.act(game, "ann", "ADD_BOT")
    await replica.act(game, "ann", "ADD")

    await until(lambda: is_set_aside(replicas, game))
    assert await replicas.database.fetchval("SELECT wake_at FROM streams WHERE stream = $1", game) is None

    async def has_finished():
        return (await replica.read(game, "ann"))["result"]

    BrokenBot.is_broken[0] = False
    await until(has_finished)


async def test_a_projection_that_fails_on_some_games_counts_the_rest(replicas):
    await replicas.database.execute(
        "UPDATE generations SET position = (SELECT coalesce(max(position), 0) FROM events)"
    )
    replica = await replicas.start(Race(), lambda service: setattr(service, "projection", BrokenCounts()))
    for goal in (1, 2, 3, 4):
        await begin(replica, moves=goal, goal=goal)

    async def played():
        status = await replica.json(rpc.Call("projection_status", ""))
        query = "SELECT total FROM totals WHERE (projection, scope, key) = ($1, 'bob', 'played')"
        return status["position"] == status["end"] and await replicas.database.fetchval(query, RECORDS)

    assert await until(played) == 2
