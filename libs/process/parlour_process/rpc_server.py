"""Taking gateways' requests and heartbeats from NATS, and answering them."""

import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol

import msgspec
import structlog
from nats.aio.msg import Msg

from parlour_process import operations
from parlour_process.batching import Batcher
from parlour_process.caller import charged_address
from parlour_process.clock import Clock
from parlour_process.logs import request_id
from parlour_process.metrics import DROPPED
from parlour_process.nats_connection import Listener, NatsConnection, Subscription
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal, internal_error

log = structlog.get_logger()


class Versioned(msgspec.Struct, frozen=True):
    """A reply's body that shows a game at this version."""

    body: bytes
    version: int


# Called with the operation, and the time at which its request expires. Gives the reply's body.
Handler = Callable[[Any, int], Awaitable[bytes | Versioned]]


class Store(Protocol):
    """A service's database. A replica is ready while it is up."""

    clock: Clock
    is_up: bool


class RpcServer:
    """`handlers` is keyed by `rpc.name_of` an operation.

    Whatever this version does not know is answered UNAVAILABLE, so that the gateway tries another replica.
    """

    def __init__(
        self,
        service: str,
        handlers: Mapping[str, Handler],
        nats: NatsConnection,
        database: Store,
        work: Tasks,
        max_pending: int,
    ) -> None:
        self.handlers = handlers
        self._service = service
        self._nats = nats
        self._database = database
        self._clock = database.clock
        self._work = work
        self._max_pending = max_pending
        self._replies: Batcher[rpc.Reply] = Batcher(self._send, work)
        self._subscriptions: list[Subscription] = []

    async def start(self) -> None:
        await self._listen(subjects.heartbeats(self._service), self._on_heartbeat)
        await self.take_requests()
        await self._listen(subjects.replica(self._service, self._nats.id), self._on_requests)

    async def take_requests(self) -> None:
        """As `start`, for callers that send no heartbeats."""
        await self._listen(subjects.requests(self._service), self._on_requests, queue=self._service)

    async def stop(self) -> None:
        """Take no more requests, but lose none that NATS has already sent here."""
        for subscription in self._subscriptions:
            await self._nats.unsubscribe(subscription, drain=True)

    async def _listen(self, subject: str, listener: Listener, queue: str = "") -> None:
        self._subscriptions.append(await self._nats.subscribe(subject, listener, queue))

    async def _on_heartbeat(self, gateway: bytes, message: Msg) -> None:
        heartbeat = rpc.Heartbeat(self._nats.id, self._clock.now(), self._database.is_up)
        await self._nats.send(message.reply, msgspec.msgpack.encode(heartbeat))

    async def _on_requests(self, payload: bytes, message: Msg) -> None:
        work, inbox = self._work, subjects.answers(message.reply)
        for request in rpc.read_requests(payload):
            if isinstance(request, rpc.Unreadable):
                DROPPED.labels("unknown_request").inc()
                self._replies.add(inbox, rpc.Reply.refusing(request.id, _unknown("that request")))
            elif len(work) >= self._max_pending:
                DROPPED.labels("overload").inc()
                overloaded = Refusal(Code.UNAVAILABLE, "The service is overloaded.")
                self._replies.add(inbox, rpc.Reply.refusing(request.id, overloaded))
            else:
                work.spawn(self._serve(request, inbox))

    async def _serve(self, request: rpc.Request, inbox: str) -> None:
        began, name = time.monotonic(), rpc.name_of(request.operation)
        request_id.set(request.trace)
        if request.address:
            charged_address.set(request.address)
        try:
            if self._clock.now() > request.expires:
                DROPPED.labels("expired").inc()
                raise expired()
            if name not in self.handlers:
                raise _unknown(name)
            answer = await self.handlers[name](request.operation, request.expires)
            reply = (
                rpc.Reply(request.id, answer.body, answer.version)
                if isinstance(answer, Versioned)
                else rpc.Reply(request.id, answer)
            )
        except Refusal as refusal:
            reply = rpc.Reply.refusing(request.id, refusal)
        except Exception:
            log.exception("request failed", operation=name, game=getattr(request.operation, "game", None))
            reply = rpc.Reply.refusing(request.id, internal_error())
        self._replies.add(inbox, reply)
        operations.report(self._service, request.operation, reply, began)

    async def _send(self, inbox: str, replies: list[rpc.Reply]) -> None:
        await self._nats.send(inbox, msgspec.msgpack.encode(replies))


def expired() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The service could not get to the request in time.")


def _unknown(what: str) -> Refusal:
    return Refusal(Code.UNAVAILABLE, f"This replica does not know {what} yet.")
