"""Which replicas are alive, learnt from their answers to this gateway's heartbeats."""

import asyncio
import hashlib
import time
from collections.abc import Container, Iterable
from contextlib import suppress

import msgspec
from nats.aio.msg import Msg

from parlour_gateway.metrics import REPLICAS
from parlour_process.clock import Clock, monotonic_ms
from parlour_process.nats_connection import NatsConnection
from parlour_process.rpc_client import AnyReplica
from parlour_protocol import rpc, subjects

HEARTBEAT_SECONDS = 1
_FORGET_SECONDS = 2.5
_PROBE_SECONDS = 1


class ReplicaRegistry(AnyReplica):
    """An `optional` service is in no count until it has been heard, since a deployment need not run it."""

    def __init__(self, nats: NatsConnection, services: Iterable[str], optional: Iterable[str] = ()) -> None:
        super().__init__(Clock())
        self._never_heard = set(optional)
        self._unserved: set[str] = set()
        self._nats = nats
        self._heard: dict[str, dict[str, float]] = {name: {} for name in (*services, *self._never_heard)}
        self._last_heard: dict[str, float] = {}
        self._answered = asyncio.Event()
        self._sent_at = 0.0

    async def start(self) -> None:
        await self._nats.subscribe(subjects.replies(self._nats.id, "beat.*.*"), self._on_answer)

    async def heartbeat(self) -> None:
        self._sent_at = now = time.monotonic()
        for service, replicas in self._heard.items():
            self._heard[service] = {name: at for name, at in replicas.items() if now - at < _FORGET_SECONDS}
            if service not in self._never_heard:
                REPLICAS.labels(service).set(len(self._heard[service]))
            inbox = subjects.replies(self._nats.id, f"beat.{service}.{monotonic_ms()}")
            await self._nats.send(subjects.heartbeats(service), self._nats.id.encode(), inbox)

    async def probe(self) -> dict[str, int]:
        """How many replicas of each service answer now, and reach Postgres."""
        # However often this is asked, the services get no more than twenty heartbeats a second.
        if time.monotonic() - self._sent_at > 0.05:
            await self.heartbeat()
        since = self._sent_at
        with suppress(TimeoutError):
            async with asyncio.timeout(_PROBE_SECONDS):
                while self._nats.is_up and any(
                    at < since for replicas in self._heard.values() for at in replicas.values()
                ):
                    self._answered.clear()
                    await self._answered.wait()
        known = (name for name in self._heard if name not in self._never_heard)
        return {name: sum(at >= since for at in self._heard[name].values()) for name in known}

    async def learn_of(self, service: str) -> None:
        """Returns when an optional service has been heard, or is known to be absent."""
        await self.heartbeat()
        while service in self._never_heard and service not in self._unserved:
            self._answered.clear()
            await self._answered.wait()

    def choose(self, service: str, affinity: str, tried: Container[str | None]) -> str | None:
        """Rendezvous hashing: all gateways prefer one replica for a game, to keep its cache warm.

        Any would do.
        """
        replicas = [name for name in self._heard[service] if name not in tried]
        if len(replicas) < 2:
            return replicas[0] if replicas else None
        return max(replicas, key=lambda name: hashlib.blake2s(f"{name}{affinity}".encode()).digest())

    def is_alive(self, service: str) -> bool:
        """Whether any replica has answered a heartbeat lately, even one that has been forgotten since."""
        return time.monotonic() - self._last_heard.get(service, -_FORGET_SECONDS) < _FORGET_SECONDS

    def is_absent(self, service: str) -> bool:
        """Whether NATS has said that nothing runs this optional service, which has never been heard."""
        return service in self._never_heard and service in self._unserved

    def forget(self, service: str, replica: str) -> None:
        """Stop choosing a replica, until it next answers a heartbeat."""
        self._heard[service].pop(replica, None)

    async def _on_answer(self, payload: bytes, message: Msg) -> None:
        service, asked_at = message.subject.split(".")[-2:]
        if not payload:  # NATS's "no responders".
            self._heard[service].clear()
            self._unserved.add(service)
        elif (heartbeat := msgspec.msgpack.decode(payload, type=rpc.Heartbeat)).ready:
            self._heard[service][heartbeat.replica] = self._last_heard[service] = time.monotonic()
            self._never_heard.discard(service)
            self.clock.observe(heartbeat.now, int(asked_at))
        else:
            self.forget(service, heartbeat.replica)
        self._answered.set()
