"""A replica beside a newer or an older one."""

import json

import asyncpg
import pytest

from parlour_engine.core.events import Event
from parlour_migrations import upgrade
from parlour_process.clock import local_ms
from parlour_process.lifecycle import CannotStart
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from tests.harness.games.race import Race, begin
from tests.harness.replicas import Replicas, new_key, outcomes, postgres_has_settled
from tests.harness.servers import query
from tests.harness.waiting import until

SCHEMA = "minesweeper"


class Leapt(Event, frozen=True):
    feature_level = 50


class LaterRace(Race):
    """The next release, in which adding 3 is also a leap."""

    events = (*Race.events, Leapt)

    def decide(self, state, seat, command, context):
        return [*super().decide(state, seat, command, context), *[Leapt()] * (command.amount == 3)]


@pytest.fixture
def database_url(servers):
    """One for each test, since a feature level never falls."""
    upgrade(url := servers.new_database(), SCHEMA)
    return url


def level_in_use(database_url):
    return query(database_url, f"SELECT level FROM {SCHEMA}.feature_level")


async def leap(replica, game, key=None):
    """Tries again while it is refused, as a client does."""

    async def accepted():
        [answer] = await outcomes([replica.act(game, "ann", "ADD", amount=3, key=key)])
        return answer != Code.UNAVAILABLE and answer

    return await until(accepted)


async def test_a_new_event_waits_for_the_last_old_replica_and_then_keeps_it_out(
    servers, database_url, replicas
):
    new, key = await replicas.start(LaterRace()), new_key()
    await postgres_has_settled(replicas)
    async with Replicas(SCHEMA, database_url, servers.nats_url) as older:
        old = await older.start(Race())
        game = await begin(new, moves=2)
        with pytest.raises(Refusal, match=r"UNAVAILABLE.*upgraded"):
            await new.act(game, "ann", "ADD", amount=3, key=key)
        assert (await old.read(game, "ann"))["view"]["total"] == 2

    assert level_in_use(database_url) == 1, "going back must stay possible until the feature is used"
    assert (await leap(new, game, key))["view"]["total"] == 5
    assert (await replicas.types(game)).count("Leapt") == 1
    with pytest.raises(CannotStart, match="level 50"):
        await replicas.start(Race())
    assert (await (await replicas.start(LaterRace())).read(game, "ann"))["view"]["total"] == 5


@pytest.mark.parametrize(
    ("name", "may_write", "holds_back"),
    [
        ("parlour-minesweeper", True, True),
        ("parlour-jackaroo", True, False),
        ("parlour-minesweeper", False, False),
    ],
    ids=["format 1", "another service", "an analyst under a replica's name"],
)
async def test_only_a_connection_of_this_service_holds_a_feature_back(
    database_url, replicas, name, may_write, holds_back
):
    new, login = await replicas.start(LaterRace()), {}
    await postgres_has_settled(replicas)
    if not may_write:
        login = {"user": f"{database_url.rpartition('/')[2]}_analyst", "password": "secret"}
        await replicas.database.execute(f"CREATE ROLE {login['user']} LOGIN PASSWORD 'secret'")
    other = await asyncpg.connect(database_url, server_settings={"application_name": name}, **login)
    try:
        [answer] = await outcomes([new.act(await begin(new), "ann", "ADD", amount=3)])
    finally:
        await other.close()

    assert (answer == Code.UNAVAILABLE) == holds_back


async def test_an_old_replica_that_was_cut_off_from_postgres_meanwhile_serves_nothing(replicas, one):
    game = await begin(one)
    await replicas.database.execute(
        "UPDATE feature_level SET level = 50; SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'parlour-%'"
    )

    async def is_too_old():
        with pytest.raises(Refusal, match="UNAVAILABLE") as refused:
            await one.act(game, "ann", "ADD")
        return "older than its database" in refused.value.message

    await until(is_too_old)
    assert not one.replica.database.is_up


async def test_an_import_of_new_events_waits_too(replicas, one):
    new = await replicas.start(LaterRace())
    line = {"position": 1, "service": SCHEMA, "stream": "s", "version": 1, "type": "Leapt", "schema": 1}
    line |= {"at": "2026-01-01T00:00:00.000Z", "actor": None, "commandId": "a.", "last": True, "data": {}}

    with pytest.raises(Refusal, match="upgraded"):
        await new.ask(rpc.ImportLines(json.dumps(line).encode(), 1, 0))


async def test_a_newer_gateways_unknown_requests_are_refused_and_the_rest_of_the_batch_is_answered(one):
    game, expires = await begin(one), local_ms() + 20_000
    read = {"op": "Read", "game": game, "player": "ann"}
    operations = [{"op": "Later"}, rpc.Call("later", game), read | {"later": True}]

    replies = await one.send(
        [{"id": n, "expires": expires, "operation": it} for n, it in enumerate(operations, 1)]
    )

    assert {reply.id: reply.code for reply in replies} == {1: Code.UNAVAILABLE, 2: Code.UNAVAILABLE, 3: None}


async def test_a_listing_is_served_from_a_row_that_a_newer_replica_wrote(replicas, one):
    game = await begin(one)
    await replicas.database.execute(
        """UPDATE streams
        SET summary = jsonb_set(summary::jsonb || '{"later": 1}', '{seats,0,later}', '1')::json"""
    )

    [listed] = (await one.json(rpc.ListGames("ann", None, None, 10)))["games"]

    assert (listed["id"], listed["seats"][0]["name"]) == (game, "Ann")
