"""A process's connection to NATS."""

import asyncio
import itertools
import random
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import nats.aio.subscription
import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg

from parlour_process import metrics
from parlour_process.tasks import Tasks
from parlour_protocol import chunks

log = structlog.get_logger()

Listener = Callable[[bytes, Msg], Awaitable[None]]

_CONNECT_SECONDS = 2
_RETRY_SECONDS = 0.25
# A ping goes each second. A connection that leaves this many unanswered is given up.
_UNANSWERED_PINGS = 3


@dataclass(eq=False, slots=True)
class Subscription:
    """It outlives a connection. `current` is its part in the latest."""

    subject: str
    queue: str
    receive: Callable[[Msg], Awaitable[None]]
    current: nats.aio.subscription.Subscription | None = None


class NatsConnection:
    """A NATS client. It reconnects for ever, carries payloads of any size, and buffers nothing while down.

    Each connection is a new `client`. nats-py's own reconnecting waits for ever on a connection that holds
    unsent bytes, and ends for good at some errors.
    """

    def __init__(self, url: str, name: str) -> None:
        self.id = secrets.token_hex(6)
        self.client = Client()
        self._given = [server.strip() for server in url.split(",")]
        self._discovered: list[str] = []
        self._name = name
        self._subscriptions: dict[Subscription, None] = {}
        self._reconnecting = Tasks()
        self._has_connected = asyncio.Event()
        self._transfers = itertools.count()
        self._joiner = chunks.Joiner()
        self._errors: set[str] = set()

    @property
    def is_up(self) -> bool:
        return self.client.is_connected

    def start(self) -> None:
        """Connects in the background. Subscriptions may be made meanwhile."""
        self._reconnecting.repeat(_RETRY_SECONDS, self._use_each_server)

    async def connect(self) -> None:
        """As `start`, but returns once connected, however long that takes."""
        self.start()
        await self.connected()

    async def connected(self) -> None:
        """Returns once the first connection has been made."""
        await self._has_connected.wait()

    async def subscribe(self, subject: str, listener: Listener, queue: str = "") -> Subscription:
        """The listener gets one message at a time, so it must be quick."""

        async def receive(message: Msg) -> None:
            try:
                payload = self._joiner.add(message.data, message.headers)
                if payload is not None:
                    await listener(payload, message)
            except Exception:
                log.exception("message not handled", subject=subject)

        self._subscriptions[subscription := Subscription(subject, queue, receive)] = None
        if self.is_up:
            await self._attach(subscription)
        return subscription

    async def unsubscribe(self, subscription: Subscription, drain: bool = False) -> None:
        """With `drain`, the messages that NATS has already sent are handled first."""
        self._subscriptions.pop(subscription, None)
        if subscription.current and self.is_up:
            with suppress(nats.errors.Error, OSError):
                current: Any = subscription.current
                await (current.drain() if drain else current.unsubscribe())

    async def send(self, subject: str, payload: bytes, reply: str = "") -> bool:
        """False if NATS is out of reach. True does not mean that anyone has received it. It never waits."""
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
        await self._reconnecting.finish()

    async def _use_each_server(self) -> None:
        servers = [*dict.fromkeys(self._given + self._discovered)]
        for server in random.sample(servers, len(servers)):
            client = Client()
            try:
                await self._use(client, server)
            except (nats.errors.Error, OSError) as error:
                await self._failed(error)
            finally:
                await _discard(client)

    async def _use(self, client: Client, server: str) -> None:
        """Connects, and returns when the connection is lost."""
        closed = asyncio.Event()

        async def on_close() -> None:
            closed.set()

        async with asyncio.timeout(_CONNECT_SECONDS):
            await client.connect(
                server,
                name=f"parlour-{self._name}-{self.id}",
                # Lets NATS keep one kind of process from hearing JetStream's answers to another.
                inbox_prefix=f"_INBOX.{self._name}",
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                ping_interval=1,
                max_outstanding_pings=_UNANSWERED_PINGS,
                # Any other size makes a sender wait for the network. The pings bound what can pile up.
                pending_size=0,
                error_cb=self._failed,
                closed_cb=on_close,
                # A discovered server's certificate has the cluster's name, and not its own address.
                tls_hostname=None if server in self._given else urlsplit(self._given[0]).hostname,
            )
        self.client = client
        for subscription in tuple(self._subscriptions):
            await self._attach(subscription)
        if self._errors:
            log.info("NATS is back")
        self._errors.clear()
        self._has_connected.set()
        while client.is_connected:
            self._discovered = [_with_login_of(server, each.netloc) for each in client.discovered_servers]
            # The callback never comes while unsent bytes hold the connection open.
            with suppress(TimeoutError):
                async with asyncio.timeout(0.5):
                    await closed.wait()
        await self._failed(client.last_error or nats.errors.ConnectionClosedError())

    async def _attach(self, subscription: Subscription) -> None:
        with suppress(nats.errors.Error, OSError):  # Then the next connection will have it.
            subscription.current = await self.client.subscribe(
                subscription.subject, queue=subscription.queue, cb=subscription.receive
            )
        if subscription not in self._subscriptions:
            await self.unsubscribe(subscription)

    async def _failed(self, error: Exception) -> None:
        if isinstance(error, nats.errors.SlowConsumerError):
            metrics.DROPPED.labels("slow_consumer").inc()
        # The same errors come at every attempt to reconnect.
        if (cause := str(error) or type(error).__name__) not in self._errors and len(self._errors) < 100:
            self._errors.add(cause)
            log.warning("NATS error", error=cause)


async def _discard(client: Client) -> None:
    """Closing alone would wait until the unsent bytes have been read, and nats-py has no way to abort."""
    if writer := getattr(client._transport, "_io_writer", None):
        writer.transport.abort()
    with suppress(Exception):
        async with asyncio.timeout(1):
            await client.close()


def _with_login_of(url: str, address: str) -> str:
    """A cluster names its other servers by address alone."""
    parts = urlsplit(url if "://" in url else f"nats://{url}")
    login, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=f"{login}{at}{address}").geturl()
