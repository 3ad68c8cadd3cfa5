"""Calling the services, with retries that cannot make a command happen twice, or late."""

import asyncio
import itertools
import time
from collections import Counter
from collections.abc import Container, Sequence

import msgspec
import structlog
from nats.aio.msg import Msg

from parlour_process import operations
from parlour_process.batching import Batcher
from parlour_process.caller import charged_address
from parlour_process.clock import Clock
from parlour_process.logs import request_id
from parlour_process.metrics import DROPPED, RETRIES
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal, internal_error

log = structlog.get_logger()

# Seconds for each attempt. Together they stay under the five within which a caller hears of an outage.
QUICK = (1.5, 3.0)
SLOW = (4.5,)
# An attempt expires this long before the gateway gives up on it, so that it cannot overtake the next.
_MARGIN_MS = 150
# The pause before each attempt. Attempts fail at once while a replica or Postgres restarts.
_PAUSES = (0, 0, 0.1, 0.3, 0.6)

_UNDELIVERED = rpc.Reply(0, b"", code=Code.UNAVAILABLE)


class AnyReplica:
    """Leaves the choice of a replica to NATS. A gateway, which hears their heartbeats, does better."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def choose(self, service: str, affinity: str, tried: Container[str | None]) -> str | None:
        return None

    def is_alive(self, service: str) -> bool:
        return False

    def forget(self, service: str, replica: str) -> None:
        pass


class RpcClient:
    """Batches requests, picks a replica for each, and tries another after UNAVAILABLE or a time-out.

    A service that calls another gives its own name as `caller`, and is answered apart from the gateways.
    """

    def __init__(
        self, nats: NatsConnection, replicas: AnyReplica, tasks: Tasks, max_pending: int, caller: str = ""
    ) -> None:
        self._nats = nats
        self._replicas = replicas
        self._max_pending = max_pending
        self._caller = caller
        self._requests: Batcher[rpc.Request] = Batcher(self._send, tasks)
        self._ids = itertools.count(1)
        # By request: its answer, or None if there was none in time.
        self._answers: dict[int, asyncio.Future[rpc.Reply | None]] = {}
        # By its first request: the requests that went in one message.
        self._batches: dict[int, list[rpc.Request]] = {}
        self.pending: Counter[str] = Counter()

    async def start(self) -> None:
        await self._nats.subscribe(subjects.replies(self._nats.id, "*", self._caller), self._on_replies)

    async def call(
        self,
        service: str,
        operation: rpc.AnyOperation,
        affinity: str | None = None,
        timeouts: Sequence[float] = QUICK,
    ) -> rpc.Reply:
        """The service's reply, or its Refusal raised.

        Requests with one `affinity` tend to reach one replica. By default that is the operation's game.
        """
        if self.pending[service] >= self._max_pending:
            DROPPED.labels("overload").inc()
            raise Refusal(Code.UNAVAILABLE, f"The {service} service is overloaded.", retry_after=1)
        began, affinity = time.monotonic(), _affinity(operation) if affinity is None else affinity
        self.pending[service] += 1
        try:
            reply = await self._call_with_retries(service, operation, affinity, timeouts)
        finally:
            self.pending[service] -= 1
        operations.report(service, operation, reply, began)
        if code := reply.error:
            raise Refusal(
                code, reply.body.decode(), (reply.retry_after or 1) if code.status in (429, 503) else None
            )
        return reply

    async def _call_with_retries(
        self, service: str, operation: rpc.AnyOperation, affinity: str, timeouts: Sequence[float]
    ) -> rpc.Reply:
        now = asyncio.get_running_loop().time
        give_up = now() + sum(timeouts)
        tried: list[str | None] = []
        timed_out, cause = 0, b""
        for pause in _PAUSES:
            if pause:
                await asyncio.sleep(min(pause, max(0, give_up - now())))
            seconds = min(timeouts[timed_out], give_up - now()) if timed_out < len(timeouts) else 0
            if seconds * 1000 <= _MARGIN_MS:
                break
            replica = self._replicas.choose(service, affinity, tried) or self._replicas.choose(
                service, affinity, ()
            )
            if tried:
                RETRIES.labels(service).inc()
            tried.append(replica)
            subject = subjects.replica(service, replica) if replica else subjects.requests(service)
            reply = await self._attempt(subject, operation, seconds)
            if reply and reply.code is not Code.UNAVAILABLE:
                return reply
            timed_out += reply is None
            cause = reply.body if reply else b""
            if replica and not cause:
                self._replicas.forget(service, replica)
        return rpc.Reply(0, cause or self._silence(service, timed_out).encode(), code=Code.UNAVAILABLE)

    def _silence(self, service: str, timed_out: int) -> str:
        if not self._nats.is_up:
            return "NATS is out of reach."
        if timed_out and self._replicas.is_alive(service):
            return f"The {service} service is running, but is too busy to answer in time."
        return f"The {service} service does not answer."

    async def _attempt(self, subject: str, operation: rpc.AnyOperation, seconds: float) -> rpc.Reply | None:
        loop = asyncio.get_running_loop()
        number = next(self._ids)
        answer: asyncio.Future[rpc.Reply | None] = loop.create_future()
        self._answers[number] = answer
        expires = self._replicas.clock.now() + int(seconds * 1000) - _MARGIN_MS
        self._requests.add(
            subject, rpc.Request(number, expires, operation, request_id.get(), charged_address.get())
        )
        timer = loop.call_later(seconds, self._resolve, number, None)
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
        inbox = subjects.replies(self._nats.id, str(first), self._caller)
        if not await self._nats.send(subject, msgspec.msgpack.encode(requests), inbox):
            self._mark_undelivered(first)

    async def _on_replies(self, payload: bytes, message: Msg) -> None:
        if not payload:  # NATS's "no responders".
            self._mark_undelivered(int(message.subject.rpartition(".")[2]))
            return
        for reply in rpc.read_replies(payload):
            if isinstance(reply, rpc.Unreadable):
                log.error("a reply could not be read")
                reply = rpc.Reply.refusing(reply.id, internal_error())
            self._resolve(reply.id, reply)

    def _mark_undelivered(self, first: int) -> None:
        for request in self._batches.get(first, ()):
            self._resolve(request.id, _UNDELIVERED)

    def _resolve(self, number: int, reply: rpc.Reply | None) -> None:
        if (answer := self._answers.get(number)) and not answer.done():
            answer.set_result(reply)


def _affinity(operation: rpc.AnyOperation) -> str:
    if isinstance(operation, rpc.Create):
        # Those who want the same quick match queue at one replica, and do not race each other.
        # One player's other games are made at one replica, which so sees all that counts against a quota.
        return operation.options.decode() if operation.quick_match else operation.player.id
    return getattr(operation, "game", "")
