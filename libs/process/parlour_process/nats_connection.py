"""A process's connection to NATS."""

import asyncio
import itertools
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from parlour_process import metrics
from parlour_protocol import chunks

log = structlog.get_logger()

Listener = Callable[[bytes, Msg], Awaitable[None]]


class NatsConnection:
    """A NATS client. It reconnects for ever, carries payloads of any size, and buffers nothing while down."""

    def __init__(self, url: str, name: str) -> None:
        self.id = secrets.token_hex(6)
        self.client = Client()
        self.given_up = asyncio.Event()
        self._servers = [server.strip() for server in url.split(",")]
        self._name = name
        self._transfers = itertools.count()
        self._joiner = chunks.Joiner()
        self._last_error = ""

    @property
    def is_up(self) -> bool:
        return self.client.is_connected

    async def connect(self) -> None:
        """Returns once connected, however long that takes."""
        await self.client.connect(
            self._servers,
            name=f"parlour-{self._name}-{self.id}",
            # Lets NATS keep one kind of process from hearing JetStream's answers to another.
            inbox_prefix=f"_INBOX.{self._name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.25,  # type: ignore[arg-type]  # It only goes to asyncio.sleep.
            ping_interval=5,
            max_outstanding_pings=3,
            error_cb=self._failed,
            reconnected_cb=self._reconnected,
            closed_cb=self._closed,
        )

    async def subscribe(self, subject: str, listener: Listener, queue: str = "") -> Subscription:
        """The listener gets one message at a time, so it must be quick."""

        if not self.client.connected_url and not self.client.is_reconnecting:
            raise nats.errors.NoServersError

        async def receive(message: Msg) -> None:
            try:
                payload = self._joiner.add(message.data, message.headers)
                if payload is not None:
                    await listener(payload, message)
            except Exception:
                log.exception("message not handled", subject=subject)

        return await self.client.subscribe(subject, queue=queue, cb=receive)

    async def unsubscribe(self, subscription: Subscription) -> None:
        with suppress(nats.errors.Error, OSError):
            await subscription.unsubscribe()

    async def send(self, subject: str, payload: bytes, reply: str = "") -> bool:
        """False if NATS is out of reach. True does not mean that anyone has received it."""
        if not self.is_up:
            metrics.DROPPED.labels("nats_down").inc()
            return False
        try:
            if len(payload) <= chunks.CHUNK_BYTES:
                await self.client.publish(subject, payload, reply)
            else:
                for chunk, headers in chunks.split(payload, f"{self.id}-{next(self._transfers)}"):
                    await self.client.publish(subject, chunk, reply, headers)
        except (nats.errors.Error, OSError) as error:
            await self._failed(error)
            return False
        return True

    async def close(self) -> None:
        with suppress(nats.errors.Error, OSError, RuntimeError):
            async with asyncio.timeout(1):
                if self.is_up:
                    await self.client.flush()
                    await self.client.close()

    async def _failed(self, error: Exception) -> None:
        if isinstance(error, nats.errors.SlowConsumerError):
            metrics.DROPPED.labels("slow_consumer").inc()
        # The same error comes at every attempt to reconnect.
        if repr(error) != self._last_error:
            self._last_error = repr(error)
            log.warning("NATS error", error=str(error) or type(error).__name__)

    async def _reconnected(self) -> None:
        self._last_error = ""
        log.info("NATS is back")

    async def _closed(self) -> None:
        self.given_up.set()
