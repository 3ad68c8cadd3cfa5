"""Rematches, asked for at two replicas at once, and beside an older one."""

import asyncio
import json

import asyncpg
import pytest

from parlour_migrations import upgrade
from parlour_protocol.errors import Code
from tests.harness.games.race import begin
from tests.harness.replicas import new_key, outcomes, postgres_has_settled


@pytest.fixture
async def ended(replicas, one):
    await postgres_has_settled(replicas)
    return await begin(one, moves=1, goal=1, public=True)


async def rematch(replica, game, who, **terms):
    return (await replica.act(game, who, "REMATCH", **terms))["next"]


async def names_in(replica, game):
    return {seat["seat"]: seat["name"] for seat in (await replica.read(game, None))["seats"]}


async def test_two_who_ask_at_once_on_two_replicas_meet_in_one_game_in_their_own_seats(replicas, one, other):
    await postgres_has_settled(replicas)
    games = [await begin(one, moves=1, goal=1) for _ in range(10)]

    for game in games:
        bobs, anns = await asyncio.gather(rematch(other, game, "bob"), rematch(one, game, "ann"))

        assert (bobs, await names_in(one, anns)) == (anns, {0: "Ann", 1: "Bob"})
        assert (await replicas.types(game)).count("RematchOpened") == 1


async def test_a_stranger_who_races_the_opponent_for_a_held_seat_never_gets_it(one, other, ended):
    game = await rematch(one, ended, "bob")

    eves, anns = await outcomes([one.act(game, "eve", "JOIN"), other.act(game, "ann", "JOIN")])

    assert (eves, anns["seat"]) == (Code.ROOM_FULL, 0)


async def test_a_later_rematch_opens_another_once_the_asker_has_left_but_a_retry_does_not(one, other, ended):
    key = new_key()
    closed = await rematch(one, ended, "bob", key=key)
    await one.act(closed, "bob", "LEAVE")
    assert await rematch(other, ended, "bob", key=key) == closed == (await one.read(ended, "ann"))["next"]

    anns, bobs = await asyncio.gather(rematch(one, ended, "ann"), rematch(other, ended, "bob"))

    assert anns == bobs != closed
    assert await names_in(one, anns) == {0: "Ann", 1: "Bob"}


async def test_a_rematch_that_has_been_played_is_not_replaced(one, ended):
    game = await rematch(one, ended, "bob")
    await one.act(game, "ann", "JOIN")
    await one.act(game, "ann", "ADD")
    assert await rematch(one, ended, "ann") == game


class TestBesideFormat1:
    @pytest.fixture
    def database_url(self, servers):
        upgrade(url := servers.new_database(), "minesweeper")
        return url

    @pytest.fixture(autouse=True)
    async def older_replica(self, database_url):
        older = await asyncpg.connect(
            database_url, server_settings={"application_name": "parlour-minesweeper"}
        )
        yield
        await older.close()

    async def test_released_commands_work_and_store_nothing_that_it_cannot_read(self, replicas, one, ended):
        game = await rematch(one, ended, "bob")
        assert await outcomes([one.act(game, "bob", "JOIN", seat=1)]) == [Code.UNAVAILABLE]
        await one.act(game, "ann", "JOIN")
        quick = await one.create("cat", match=True)

        assert await names_in(one, game) == {0: "Bob", 1: "Ann"}
        assert json.loads((await replicas.log(quick["id"]))[0]["data"])["quickMatch"]
        assert await replicas.database.fetchval("SELECT level FROM feature_level") == 1
