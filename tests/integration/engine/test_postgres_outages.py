"""A Postgres that is read-only, silent, or waiting for its standby."""

import asyncio
import json
from urllib.parse import urlsplit

import asyncpg
import pytest
from sqlalchemy import text

from benchmarks.chaos.postgres import PostgresPair
from benchmarks.chaos.proxy import Proxy
from parlour_engine.runtime.store import database
from parlour_migrations import upgrade
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal
from tests.harness.games.race import Race, begin
from tests.harness.nats import stream_state
from tests.harness.replicas import Replicas, first_at, new_key, outcomes, player
from tests.harness.waiting import until

SCHEMA = "minesweeper"


async def test_after_a_read_only_spell_clocks_relay_and_projections_go_on(replicas, database_url):
    replica = await replicas.start(Race(), hold_seconds=0)
    replicas.send_heartbeats()
    game = await begin(replica, turnSeconds=1, goal=1)
    setting = f"ALTER DATABASE {database_url.rpartition('/')[2]} SET default_transaction_read_only = "

    await replicas.database.execute(setting + "on")
    await replicas.database.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'parlour-%'"
    )
    for _ in range(10):  # Enough to fill the pool with whatever connects meanwhile.
        refused = await outcomes([replica.act(game, "ann", "CHAT", text="hi") for _ in range(5)])
        assert set(refused) == {"UNAVAILABLE"}
    assert not replica.replica.database.is_up
    await replicas.database.execute(setting + "off")

    await first_at(replicas, game, "Added")

    async def has_caught_up():
        status = await replica.json(rpc.Call("projection_status", ""))
        state = await stream_state(replicas.nats.client.jetstream(), SCHEMA)
        return status["position"] == status["end"] and state and await replica.relay.lag() == 0

    await until(has_caught_up)
    assert replica.replica.database.is_up


async def test_the_primary_is_found_and_a_missing_standby_leaks_no_backend(servers, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_TIMEOUT_SECONDS", 2)
    async with PostgresPair(tmp_path) as pair, Proxy(pair.ports[0]) as silent:
        silent.swallows = True
        primary = pair.url(pair.ports[0])
        await asyncio.to_thread(upgrade, primary, SCHEMA)
        async with Replicas(SCHEMA, primary, servers.nats_url) as replicas:
            url = pair.url(silent.port, pair.ports[1], pair.ports[0]) + "?connect_timeout=1&keepalives=1"
            replica = await replicas.start(Race(), database_url=url)
            game = await begin(replica)
            move = rpc.Act(game, player("ann"), new_key(), b'{"type":"ADD"}')

            pair.kill(1)
            counts = []
            for _ in range(4):
                assert await outcomes([replica.ask(move)]) == ["UNAVAILABLE"]
                counts.append(
                    await pair.fetch("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
                )
            assert not replica.replica.database.is_up
            # The append, the probe and the leases each leave one, however often they are tried.
            assert 1 <= counts[1] == counts[-1] <= 5

            await pair.start(1)
            await until(lambda: replica.replica.database.is_up)
            assert json.loads(await replica.ask(move))["view"]["total"] == 1
            assert (await replicas.types(game)).count("Added") == 1


@pytest.mark.parametrize("is_append", [False, True])
async def test_silence_while_the_driver_closes_an_old_statement_times_out(
    replicas, database_url, monkeypatch, is_append
):
    address, close_statements = urlsplit(database_url), asyncpg.Connection._cleanup_stmts

    async def close_in_silence(connection):
        proxy.silence()
        await close_statements(connection)

    async def run(sql):
        return await (silent.run_reserved(sql) if is_append else silent.run(text(sql)))

    monkeypatch.setattr(database, "_TIMEOUT_SECONDS", 2)
    monkeypatch.setattr(asyncpg.Connection, "_cleanup_stmts", close_in_silence)
    async with Proxy(address.port) as proxy, asyncio.timeout(20):
        silent = database.Database(database_url.replace(f":{address.port}", f":{proxy.port}"), SCHEMA, 2, 1)

        with pytest.raises(Refusal, match="out of reach"):  # noqa: PT012
            for number in range(500):  # More than any cache of statements holds.
                await run(f"SELECT {number}")

        monkeypatch.undo()
        assert [tuple(row) for row in await run("SELECT 7")] == [(7,)]
        await silent.close()
