"""A NATS that goes silent, loses a server, or discards old events."""

import json
from dataclasses import replace

import pytest

from benchmarks.chaos.nats_cluster import NatsCluster
from benchmarks.chaos.proxy import Proxy
from parlour_process.clock import local_ms
from parlour_process.nats_connection import NatsConnection
from parlour_protocol import rpc
from tests.harness.games.race import Race, begin
from tests.harness.nats import connected, stream_state
from tests.harness.replicas import Replicas, new_key, player
from tests.harness.waiting import until

SCHEMA, STREAM = "minesweeper", "PARLOUR_MINESWEEPER"


@pytest.fixture
async def jetstream(replicas):
    """The stream is new before the test and gone after it, since others share this server."""
    jetstream = replicas.nats.client.jetstream()

    async def delete():
        if await stream_state(jetstream, SCHEMA):
            await jetstream.delete_stream(STREAM)

    await delete()
    yield jetstream
    await replicas.stop_replicas()
    await delete()


async def has_sent_each_once(jetstream, replicas):
    state = await stream_state(jetstream, SCHEMA)
    return (
        state and state.last_seq == await replicas.database.fetchval("SELECT count(*) FROM events") and state
    )


async def test_a_connection_that_goes_silent_with_bytes_unsent_is_replaced(servers):
    login, _, port = servers.nats_url.rpartition(":")
    async with Proxy(int(port)) as one, Proxy(int(port)) as other:
        nats, heard = NatsConnection(f"{login}:{one.port},{login}:{other.port}", "test"), []

        async def hear(payload, _):
            heard.append(payload)

        async def hears_itself():
            await nats.send("silence.echo", b"again")
            return heard

        await nats.connect()
        await nats.subscribe("silence.echo", hear)
        used = one if nats.client.connected_url.port == one.port else other
        used.swallows = True
        used.silence()
        for _ in range(300):
            await nats.send("silence.bulk", bytes(60_000))
        try:
            await until(hears_itself)
            assert nats.client.connected_url.port != used.port
        finally:
            await nats.close()


async def test_retention_that_empties_the_stream_causes_no_refill(replicas, jetstream):
    first = await replicas.start(Race())
    await begin(first, moves=2)
    await until(lambda: has_sent_each_once(jetstream, replicas))
    await jetstream.update_stream(replace((await jetstream.stream_info(STREAM)).config, max_age=1))

    async def is_empty():
        return not (await stream_state(jetstream, SCHEMA)).messages

    await until(is_empty)
    await replicas.stop_replicas()
    await begin(await replicas.start(Race()), moves=2)

    await until(lambda: has_sent_each_once(jetstream, replicas))
    assert not (await jetstream.stream_info(STREAM)).config.description


async def test_a_size_limit_keeps_the_newest_events_and_a_refill_is_announced(replicas, jetstream):
    await begin(await replicas.start(Race(), stream_max_bytes=4_000), moves=30)

    state = await until(lambda: has_sent_each_once(jetstream, replicas))
    assert state.first_seq > 1
    assert state.bytes <= 4_000
    newest = json.loads((await jetstream.get_msg(STREAM, state.last_seq)).data)
    assert newest["position"] == await replicas.database.fetchval("SELECT max(position) FROM events")

    async def description():
        return (await jetstream.stream_info(STREAM)).config.description

    await jetstream.purge_stream(STREAM)
    assert await until(description) == f"refilled-after-{state.last_seq}"


async def test_the_relay_outlives_the_server_that_leads_its_stream(database_url, tmp_path):
    async with NatsCluster(tmp_path) as cluster:
        await cluster.wait_ready()
        async with Replicas(SCHEMA, database_url, cluster.url(*cluster.ports)) as replicas:
            replica = await replicas.start(Race())
            await begin(replica)
            await until(lambda: has_sent_each_once(replicas.nats.client.jetstream(timeout=1), replicas), 30)
            info = await replicas.nats.client.jetstream().stream_info(STREAM)
            assert info.config.num_replicas == 3

            cluster.kill(leader := int(info.cluster.leader.removeprefix("server-")))
            await replica.handlers["Create"](rpc.Create(player("cat"), new_key(), b"{}"), local_ms() + 9_000)

            async with connected(cluster.url(cluster.ports[leader - 1])) as client:
                await until(lambda: has_sent_each_once(client.jetstream(timeout=1), replicas), 45)


async def test_lag_is_reported_by_a_replica_that_cannot_ask_the_stream(one):
    await one.relay.nats.close()
    await begin(one)

    async def lag():
        return await one.relay.lag() > 0.3

    await until(lag)
