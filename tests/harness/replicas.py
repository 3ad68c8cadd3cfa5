"""A service's replicas in the test's own process, on real servers, asked over NATS as a gateway asks."""

import asyncio
import json
import secrets
from contextlib import AsyncExitStack
from copy import copy
from dataclasses import replace

import asyncpg
import msgspec

from parlour_engine.game import Game
from parlour_engine.runtime.serving import running
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.wiring import wire
from parlour_process.clock import local_ms
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Refusal
from tests.harness.waiting import until


def new_key(key=None, fingerprint="f"):
    return rpc.IdempotencyKey(key or secrets.token_hex(16), fingerprint)


def player(name):
    return rpc.Player(name, name.title())


class Caller:
    """Asks one replica. `replica` has its parts, and `handlers` skips NATS."""

    def __init__(self, process, nats):
        self.replica, self.handlers = process.replica, process.rpc_server.handlers
        self.relay = process.relay
        # The client's address, without which no quota applies.
        self.address = None
        self.within_ms = 20_000
        self._nats = nats

    async def send(self, requests):
        """Send one batch, and wait for a reply to each of its requests."""
        client = self._nats.client
        inbox = f"{client.new_inbox()}.1"
        answers = await client.subscribe(subjects.answers(inbox))
        subject = subjects.replica(self.replica.service, self.replica.nats.id)
        await client.publish(subject, msgspec.msgpack.encode(requests), inbox)
        replies = []
        while len(replies) < len(requests):
            replies += msgspec.msgpack.decode((await answers.next_msg(timeout=20)).data, type=list[rpc.Reply])
        await answers.unsubscribe()
        return replies

    async def ask(self, operation, within_ms=None):
        """The reply's body, or its Refusal raised."""
        expires = local_ms() + (self.within_ms if within_ms is None else within_ms)
        [reply] = await self.send([rpc.Request(1, expires, operation, address=self.address)])
        if reply.code:
            raise Refusal(reply.code, reply.body.decode())
        return reply.body

    async def json(self, operation):
        return json.loads(await self.ask(operation))

    async def create(self, who, *, key=None, match=False, **options):
        return await self.json(rpc.Create(player(who), key or new_key(), json.dumps(options).encode(), match))

    async def act(self, game, who, type, *, key=None, expected=None, **fields):
        command = json.dumps({"type": type, **fields}).encode()
        return await self.json(rpc.Act(game, player(who), key or new_key(), command, expected))

    async def read(self, game, who, version=None):
        return await self.json(rpc.Read(game, who, version))


class Replicas:
    """Stands where a gateway would, and stops all that it started. It sends heartbeats only once told to."""

    def __init__(self, schema, database_url, nats_url, revision="0001"):
        self.schema = schema
        self.nats = NatsConnection(nats_url, "test")
        self._revision = revision
        self._urls = {"database_url": database_url, "nats_url": nats_url}
        self._cleanup = AsyncExitStack()
        self._running = AsyncExitStack()
        self._heartbeats = Tasks()

    async def __aenter__(self):
        await self.nats.connect()
        self._cleanup.push_async_callback(self.nats.close)
        self.database = await asyncpg.connect(
            self._urls["database_url"], server_settings={"search_path": self.schema}
        )
        self._cleanup.push_async_callback(self.database.close)
        return self

    async def __aexit__(self, *_):
        await self.fall_silent()
        await self.stop_replicas()
        await self._cleanup.aclose()

    async def stop_replicas(self):
        await self._running.aclose()

    async def start(self, rules, extend=None, jobs=True, **settings):
        settings = self._urls | settings
        nats = NatsConnection(settings["nats_url"], self.schema)
        self._running.push_async_callback(nats.close)
        (named := copy(rules)).kind = self.schema
        process = wire(Game(named), ServiceSettings(**settings), nats, extend)
        process = process if jobs else replace(process, jobs=())
        await self._running.enter_async_context(running(process, self._revision))
        # A flush can overtake a subscription that is still buffered, so ask twice.
        await nats.client.flush()
        await nats.client.flush()
        return Caller(process, self.nats)

    def send_heartbeats(self):
        subject, inbox = subjects.heartbeats(self.schema), subjects.replies(self.nats.id, "beat")
        self._heartbeats.repeat(0.1, lambda: self.nats.send(subject, self.nats.id.encode(), inbox))

    async def fall_silent(self):
        await self._heartbeats.finish()

    async def log(self, game):
        return await self.database.fetch("SELECT * FROM events WHERE stream = $1 ORDER BY version", game)

    async def types(self, game):
        return [row["type"] for row in await self.log(game)]


async def outcomes(calls):
    """Runs the calls at once. Gives each one's answer, or the code of its refusal."""

    async def settle(call):
        try:
            return await call
        except Refusal as refusal:
            return refusal.code

    return await asyncio.gather(*map(settle, calls))


async def first_at(replicas, game, type, timeout=15):
    """When the game's first event of this type happened, once it has."""
    at = "SELECT (extract(epoch FROM min(at)) * 1000)::bigint FROM events WHERE stream = $1 AND type = $2"
    return await until(lambda: replicas.database.fetchval(at, game, type), timeout)


async def postgres_has_settled(replicas):
    """For its first seconds, the gate of new features is shut whoever is connected."""
    settled = "SELECT now() - pg_postmaster_start_time() > interval '3 seconds'"
    await until(lambda: replicas.database.fetchval(settled))
