"""A service's replicas in the test's own process, on real servers, asked over NATS as a gateway asks."""

import asyncio
import json
import secrets
from contextlib import AsyncExitStack

import asyncpg
import msgspec

from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.serving import running
from parlour_engine.runtime.settings import ServiceSettings
from parlour_process.clock import local_ms
from parlour_process.link import Link
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Refusal
from parlour_protocol.ids import GAME_IDS


def claim(key=None, fingerprint="f"):
    return rpc.Claim(key or secrets.token_hex(16), fingerprint)


def player(name):
    return rpc.Player(name, name.title())


class Caller:
    """Asks one replica. `service` is that replica's insides."""

    def __init__(self, service, link):
        self.service = service
        self._link = link

    async def ask(self, operation, within_ms=20_000):
        """The reply's body, or its Refusal raised."""
        replica = self.service.replica
        request = msgspec.msgpack.encode([rpc.Request(1, local_ms() + within_ms, operation)])
        client = self._link.client
        inbox = f"{client.new_inbox()}.1"
        answers = await client.subscribe(subjects.answers(inbox))
        await client.publish(subjects.replica(replica.service, replica.link.id), request, inbox)
        answer = await answers.next_msg(timeout=20)
        await answers.unsubscribe()
        [reply] = msgspec.msgpack.decode(answer.data, type=list[rpc.Reply])
        if reply.code:
            raise Refusal(reply.code, reply.body.decode())
        return reply.body

    async def json(self, operation):
        return json.loads(await self.ask(operation))

    async def create(self, who, *, key=None, match=False, **options):
        return await self.json(rpc.Create(player(who), key or claim(), json.dumps(options).encode(), match))

    async def act(self, game, who, type, *, key=None, expected=None, **fields):
        command = json.dumps({"type": type, **fields}).encode()
        return await self.json(rpc.Act(game, player(who), key or claim(), command, expected))

    async def read(self, game, who, version=None):
        return await self.json(rpc.Read(game, who, version))


class Replicas:
    """Stands where a gateway would, and stops all that it started. It beats only once told to."""

    def __init__(self, schema, revision, database_url, nats_url):
        self.schema = schema
        self.link = Link(nats_url, "test")
        self._revision = revision
        self._urls = {"database_url": database_url, "nats_url": nats_url}
        self._cleanup = AsyncExitStack()
        self._beats = Tasks()

    async def __aenter__(self):
        await self.link.connect()
        self._cleanup.push_async_callback(self.link.close)
        self.database = await asyncpg.connect(
            self._urls["database_url"], server_settings={"search_path": self.schema}
        )
        self._cleanup.push_async_callback(self.database.close)
        return self

    async def __aexit__(self, *_):
        await self.fall_silent()
        await self._cleanup.aclose()

    async def start(self, rules, extend=None, **settings):
        link = Link(self._urls["nats_url"], self.schema)
        self._cleanup.push_async_callback(link.close)
        replica = Replica(self.schema, ServiceSettings(**self._urls, **settings), link)
        service = GameService(rules, GAME_IDS[self.schema], replica)
        if extend:
            extend(service)
        await self._cleanup.enter_async_context(running(service, self._revision))
        # A flush can overtake a subscription that is still buffered, so ask twice.
        await link.client.flush()
        await link.client.flush()
        return Caller(service, self.link)

    def beat(self):
        subject, inbox = subjects.beats(self.schema), subjects.replies(self.link.id, "beat")
        self._beats.repeat(0.1, lambda: self.link.send(subject, self.link.id.encode(), inbox))

    async def fall_silent(self):
        await self._beats.finish()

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
