"""Taking gateways' requests and beats from NATS, and answering them."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
import nats.errors
import structlog
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.repository import expired
from parlour_process import operations
from parlour_process.batching import Coalescer
from parlour_process.logs import request_id
from parlour_process.metrics import DROPPED
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal, internal_error

log = structlog.get_logger()

Answer = Callable[[rpc.AnyOperation, int], Awaitable[tuple[bytes, int]]]

_REQUESTS = msgspec.msgpack.Decoder(list[rpc.Request])


class Responder:
    def __init__(self, replica: Replica, answer: Answer) -> None:
        self._replica = replica
        self._link = replica.link
        self._clock = replica.database.clock
        self._answer = answer
        self._replies: Coalescer[rpc.Reply] = Coalescer(self._send, replica.work)
        self._subscriptions: list[Subscription] = []

    async def start(self) -> None:
        service, listen = self._replica.service, self._link.listen
        self._subscriptions = [
            await listen(subjects.audience(service), self._on_audience),
            await listen(subjects.beats(service), self._on_beat),
            await listen(subjects.requests(service), self._on_requests, queue=service),
            await listen(subjects.replica(service, self._link.id), self._on_requests),
        ]

    async def stop(self) -> None:
        """Take no more requests, but lose none that NATS has already sent here."""
        for subscription in self._subscriptions if self._link.is_up else ():
            with suppress(nats.errors.Error, OSError):
                await subscription.drain()  # type: ignore[no-untyped-call]

    async def _on_audience(self, games: bytes, _: Msg) -> None:
        self._replica.audience.heard(games.decode())

    async def _on_beat(self, gateway: bytes, message: Msg) -> None:
        self._replica.contact.heard(gateway.decode())
        beat = rpc.Beat(self._link.id, self._clock.now(), self._replica.database.is_up)
        await self._link.send(message.reply, msgspec.msgpack.encode(beat))

    async def _on_requests(self, payload: bytes, message: Msg) -> None:
        work = self._replica.work
        inbox = subjects.answers(message.reply)
        for request in _REQUESTS.decode(payload):
            if len(work) < self._replica.settings.max_pending:
                work.spawn(self._serve(request, inbox))
            else:
                DROPPED.labels("overload").inc()
                self._replies.add(
                    inbox, _refused(request, Refusal(Code.UNAVAILABLE, "The service is overloaded."))
                )

    async def _serve(self, request: rpc.Request, inbox: str) -> None:
        began = time.monotonic()
        request_id.set(request.trace)
        try:
            if self._clock.now() > request.expires:
                DROPPED.labels("expired").inc()
                raise expired()
            reply = rpc.Reply(request.id, *await self._answer(request.operation, request.expires))
        except Refusal as refusal:
            reply = _refused(request, refusal)
        except Exception:
            log.exception("request failed", operation=type(request.operation).__name__)
            reply = _refused(request, internal_error())
        self._replies.add(inbox, reply)
        operations.report(self._replica.service, request.operation, reply, began)

    async def _send(self, inbox: str, replies: list[rpc.Reply]) -> None:
        await self._link.send(inbox, msgspec.msgpack.encode(replies))


def _refused(request: rpc.Request, refusal: Refusal) -> rpc.Reply:
    return rpc.Reply(request.id, refusal.message.encode(), code=refusal.code)
