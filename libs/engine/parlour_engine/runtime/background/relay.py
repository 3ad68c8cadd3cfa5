"""Copying committed events to JetStream. The events table is the outbox, and the stream is the cursor."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
import structlog
from nats.errors import Error as NatsError
from nats.js.api import Header, StorageType, StreamConfig
from nats.js.errors import NotFoundError

from parlour_engine.runtime.store.feed import Feed, Line
from parlour_engine.runtime.store.leases import Lease
from parlour_process.nats_connection import NatsConnection
from parlour_protocol import subjects

log = structlog.get_logger()

_BATCH = 1_000
# How often an idle relay looks for other replicas' events, and for a stream that has lost some.
_POLL_SECONDS = 0.2
_RECHECK_SECONDS = 2
# Lets events gather, so that a busy service pays for few, large rounds.
_GATHER_SECONDS = 0.1
_ACK_SECONDS = 5
_MESSAGE_ID = Header.MSG_ID.value
_FOLLOWS = Header.EXPECTED_LAST_SEQUENCE.value


class _Cursor(msgspec.Struct, frozen=True):
    """The stream's last message: its sequence number there, and its position in the log."""

    sequence: int
    position: int


class _Positioned(msgspec.Struct):
    position: int


class Relay:
    """Publishes the log in order. Each message names the sequence number that it must follow.

    JetStream refuses it otherwise. So a lost message stops all behind it, a relay that has outlived its lease
    adds nothing twice, and the acknowledgement of a batch's last message stands for the whole batch.
    """

    def __init__(
        self, service: str, feed: Feed, lease: Lease, nats: NatsConnection, appended: asyncio.Event
    ) -> None:
        self._service = service
        self._stream = subjects.event_stream(service)
        self._feed = feed
        self._lease = lease
        self._nats = nats
        self._jetstream = nats.client.jetstream(timeout=_ACK_SECONDS)
        self._appended = appended
        self._last_error = ""
        # How far the stream is known to reach, unless another replica has the lease.
        self.position: int | None = None

    async def run(self) -> None:
        """Relay for as long as this replica has NATS and the lease."""
        try:
            while self._nats.is_up and await self._lease.hold():
                await self._relay_from(await self._resume())
                self._last_error = ""
            if self._nats.is_up:
                self.position = None
        except (NatsError, TimeoutError) as error:
            if str(error) != self._last_error:
                log.warning("relay interrupted", error=str(error))
            self._last_error = str(error)

    async def _relay_from(self, cursor: _Cursor) -> None:
        until = time.monotonic() + _RECHECK_SECONDS
        while time.monotonic() < until and self._nats.is_up and await self._lease.hold():
            self._appended.clear()
            self.position = cursor.position
            lines, is_behind = await self._feed.lines(cursor.position, _BATCH)
            if lines:
                cursor = await self._publish(cursor, lines)
            if not is_behind:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._appended.wait()
                await asyncio.sleep(_GATHER_SECONDS)

    async def _publish(self, cursor: _Cursor, lines: Sequence[Line]) -> _Cursor:
        publish, last = self._nats.client.publish, lines[-1][0]
        for sequence, (position, event_type, text, _) in enumerate(lines, cursor.sequence):
            subject = subjects.events(self._service, event_type)
            headers = {_MESSAGE_ID: str(position), _FOLLOWS: str(sequence)}
            if position == last:
                await self._jetstream.publish(subject, text.encode(), headers=headers)
            else:
                await publish(subject, text.encode(), headers=headers)
        return _Cursor(cursor.sequence + len(lines), last)

    async def _resume(self) -> _Cursor:
        try:
            state = (await self._jetstream.stream_info(self._stream)).state
        except NotFoundError:
            state = (await self._jetstream.add_stream(self._config())).state
            log.info("stream created", stream=self._stream)
        if not state.messages:
            return _Cursor(state.last_seq, 0)
        with suppress(NotFoundError, msgspec.DecodeError):
            last = (await self._jetstream.get_msg(self._stream, state.last_seq)).data or b""
            position = msgspec.json.decode(last, type=_Positioned).position
            if await self._feed.line_at(position) == last.decode():
                return _Cursor(state.last_seq, position)
        log.warning("the stream does not end as the log does; refilling it", stream=self._stream)
        await self._jetstream.purge_stream(self._stream)
        return await self._resume()

    def _config(self) -> StreamConfig:
        return StreamConfig(
            name=self._stream,
            subjects=[subjects.events(self._service, ">")],
            storage=StorageType.FILE,
            # The expected sequence keeps repeats out. A long window would only hold up a refill.
            duplicate_window=1,
        )
