"""Asking the services, with retries that cannot make a command happen twice, or late."""

import asyncio
import itertools
import time
from collections import Counter
from collections.abc import Sequence

import msgspec
from nats.aio.msg import Msg

from parlour_gateway.metrics import RETRIES
from parlour_gateway.roster import Roster
from parlour_process import operations
from parlour_process.batching import Coalescer
from parlour_process.link import Link
from parlour_process.logs import request_id
from parlour_process.metrics import DROPPED
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal

# Seconds for each attempt. Together they stay under the five within which a caller hears of an outage.
QUICK = (1.5, 3.0)
SLOW = (4.5,)
# An attempt expires this long before the gateway gives up on it, so that it cannot overtake the next.
_MARGIN_MS = 150
# Attempts that fail at once, as they do while a replica or Postgres restarts, and the pause after each.
_PAUSES = (0, 0, 0.1, 0.3, 0.6)

_REPLIES = msgspec.msgpack.Decoder(list[rpc.Reply])
_UNDELIVERED = rpc.Reply(0, b"", code=Code.UNAVAILABLE)


class Bus:
    def __init__(self, link: Link, roster: Roster, tasks: Tasks, max_pending: int) -> None:
        self._link = link
        self._roster = roster
        self._max_pending = max_pending
        self._requests: Coalescer[rpc.Request] = Coalescer(self._send, tasks)
        self._ids = itertools.count(1)
        # By request: its answer, or None if there was none in time.
        self._answers: dict[int, asyncio.Future[rpc.Reply | None]] = {}
        # By its first request: the requests that went in one message.
        self._batches: dict[int, list[rpc.Request]] = {}
        self.pending: Counter[str] = Counter()

    async def start(self) -> None:
        await self._link.listen(subjects.replies(self._link.id, "*"), self._on_replies)

    async def ask(
        self, service: str, operation: rpc.AnyOperation, affinity: str, patience: Sequence[float] = QUICK
    ) -> rpc.Reply:
        """The service's answer, or its Refusal. Requests with one `affinity` tend to reach one replica."""
        if self.pending[service] >= self._max_pending:
            DROPPED.labels("overload").inc()
            raise Refusal(Code.UNAVAILABLE, f"The {service} service is overloaded.", retry_after=1)
        began = time.monotonic()
        self.pending[service] += 1
        try:
            reply = await self._persist(service, operation, affinity, patience)
        finally:
            self.pending[service] -= 1
        operations.report(service, operation, reply, began)
        if reply.code:
            raise Refusal(reply.code, reply.body.decode(), 1 if reply.code.status in (429, 503) else None)
        return reply

    async def _persist(
        self, service: str, operation: rpc.AnyOperation, affinity: str, patience: Sequence[float]
    ) -> rpc.Reply:
        now = asyncio.get_running_loop().time
        give_up = now() + sum(patience)
        tried: list[str | None] = []
        silences, cause = 0, b""
        for pause in _PAUSES:
            if pause:
                await asyncio.sleep(min(pause, max(0, give_up - now())))
            seconds = min(patience[silences], give_up - now()) if silences < len(patience) else 0
            if seconds * 1000 <= _MARGIN_MS:
                break
            replica = self._roster.choose(service, affinity, tried) or self._roster.choose(
                service, affinity, ()
            )
            if tried:
                RETRIES.labels(service).inc()
            tried.append(replica)
            subject = subjects.replica(service, replica) if replica else subjects.requests(service)
            reply = await self._attempt(subject, operation, seconds)
            if reply and reply.code is not Code.UNAVAILABLE:
                return reply
            silences += reply is None
            cause = reply.body if reply else b""
            if replica and not cause:
                self._roster.forget(service, replica)
        absent = f"The {service} service does not answer." if self._link.is_up else "NATS is out of reach."
        return rpc.Reply(0, cause or absent.encode(), code=Code.UNAVAILABLE)

    async def _attempt(self, subject: str, operation: rpc.AnyOperation, seconds: float) -> rpc.Reply | None:
        loop = asyncio.get_running_loop()
        number = next(self._ids)
        answer: asyncio.Future[rpc.Reply | None] = loop.create_future()
        self._answers[number] = answer
        expires = self._roster.clock.now() + int(seconds * 1000) - _MARGIN_MS
        self._requests.add(subject, rpc.Request(number, expires, operation, request_id.get()))
        timer = loop.call_later(seconds, self._settle, number, None)
        try:
            return await answer
        finally:
            timer.cancel()
            del self._answers[number]
            self._batches.pop(number, None)

    async def _send(self, subject: str, requests: list[rpc.Request]) -> None:
        requests = [request for request in requests if request.id in self._answers]
        if not requests:
            return
        first = requests[0].id
        self._batches[first] = requests
        inbox = subjects.replies(self._link.id, str(first))
        if not await self._link.send(subject, msgspec.msgpack.encode(requests), inbox):
            self._bounce(first)

    async def _on_replies(self, payload: bytes, message: Msg) -> None:
        if not payload:  # NATS itself says that nobody listens.
            self._bounce(int(message.subject.rpartition(".")[2]))
            return
        for reply in _REPLIES.decode(payload):
            self._settle(reply.id, reply)

    def _bounce(self, first: int) -> None:
        for request in self._batches.get(first, ()):
            self._settle(request.id, _UNDELIVERED)

    def _settle(self, number: int, reply: rpc.Reply | None) -> None:
        if (answer := self._answers.get(number)) and not answer.done():
            answer.set_result(reply)
