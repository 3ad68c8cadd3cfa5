"""Which replicas are alive, learnt from their answers to this gateway's beats."""

import asyncio
import hashlib
import time
from collections.abc import Container
from contextlib import suppress

import msgspec
from nats.aio.msg import Msg

from parlour_gateway.metrics import REPLICAS
from parlour_process.clock import Clock, local_ms
from parlour_process.link import Link
from parlour_protocol import rpc, subjects
from parlour_protocol.services import SERVICES

BEAT_SECONDS = 1
_FORGET_SECONDS = 2.5
_PROBE_SECONDS = 1


class Roster:
    def __init__(self, link: Link) -> None:
        self.clock = Clock()
        self._link = link
        self._heard: dict[str, dict[str, float]] = {service: {} for service in SERVICES}
        self._answered = asyncio.Event()
        self._beaten_at = 0.0

    async def start(self) -> None:
        await self._link.listen(subjects.replies(self._link.id, "beat.*.*"), self._on_answer)

    async def beat(self) -> None:
        self._beaten_at = now = time.monotonic()
        for service, replicas in self._heard.items():
            self._heard[service] = {name: at for name, at in replicas.items() if now - at < _FORGET_SECONDS}
            REPLICAS.labels(service).set(len(self._heard[service]))
            inbox = subjects.replies(self._link.id, f"beat.{service}.{local_ms()}")
            await self._link.send(subjects.beats(service), self._link.id.encode(), inbox)

    async def probe(self) -> dict[str, int]:
        """How many replicas of each service answer now, and reach Postgres."""
        # However often this is asked, the services get no more than twenty beats a second.
        if time.monotonic() - self._beaten_at > 0.05:
            await self.beat()
        since = self._beaten_at
        with suppress(TimeoutError):
            async with asyncio.timeout(_PROBE_SECONDS):
                while self._link.is_up and any(
                    at < since for replicas in self._heard.values() for at in replicas.values()
                ):
                    self._answered.clear()
                    await self._answered.wait()
        return {name: sum(at >= since for at in heard.values()) for name, heard in self._heard.items()}

    def choose(self, service: str, affinity: str, tried: Container[str | None]) -> str | None:
        """Every gateway prefers the same replica for one game, which keeps its cache warm. Any would do."""
        replicas = [name for name in self._heard[service] if name not in tried]
        if len(replicas) < 2:
            return replicas[0] if replicas else None
        return max(replicas, key=lambda name: hashlib.blake2s(f"{name}{affinity}".encode()).digest())

    def forget(self, service: str, replica: str) -> None:
        """Until it next answers a beat."""
        self._heard[service].pop(replica, None)

    async def _on_answer(self, payload: bytes, message: Msg) -> None:
        service, asked_at = message.subject.split(".")[-2:]
        if not payload:  # NATS itself says that nobody listens.
            self._heard[service].clear()
        elif (beat := msgspec.msgpack.decode(payload, type=rpc.Beat)).ready:
            self._heard[service][beat.replica] = time.monotonic()
            self.clock.observe(beat.now, int(asked_at))
        else:
            self.forget(service, beat.replica)
        self._answered.set()
