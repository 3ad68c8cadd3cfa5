"""Copying committed events to JetStream. The events table is the outbox, and the stream is the cursor."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
import structlog
from nats.errors import Error as NatsError
from nats.js.api import Header
from sqlalchemy import text

from parlour_engine.runtime.background.event_stream import EventStream, position_in
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.feed import Line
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
_SAVE_SECONDS = 0.5
_MESSAGE_ID = Header.MSG_ID.value
_FOLLOWS = Header.EXPECTED_LAST_SEQUENCE.value

_SAVED = text("SELECT sequence, position FROM relay_cursor")
_ERASED_AT = text("SELECT max(position) FROM erased_events WHERE sequence = :sequence")
_IS_ERASED = text("SELECT 1 FROM erased_events WHERE position = :position")
_SAVE = text(
    "INSERT INTO relay_cursor VALUES (true, :sequence, :position)"
    " ON CONFLICT (only_row) DO UPDATE SET sequence = excluded.sequence, position = excluded.position"
)


class _Cursor(msgspec.Struct, frozen=True):
    """The stream's last message: its sequence number there, and its position in the log."""

    sequence: int
    position: int


class Relay:
    """Publishes the log in order. Each message names the sequence number that it must follow.

    JetStream refuses it otherwise. So a lost message stops all behind it, a relay that has outlived its lease
    adds nothing twice, and the acknowledgement of a batch's last message stands for the whole batch.

    `nats` is the relay's alone, since a server whose disk is full blocks each connection that uses JetStream.
    The cursor is also saved in Postgres, for when retention has emptied the stream or it cannot be asked.
    """

    def __init__(self, replica: Replica, nats: NatsConnection) -> None:
        self.nats = nats
        self.lease = Lease(replica.database, "relay", replica.nats.id)
        self._service = replica.service
        self._database = replica.database
        self._feed = replica.feed
        self._appended = replica.appender.appended
        self.stream = EventStream(replica.service, replica.settings, nats)
        self._saved: _Cursor | None = None
        self._saved_at = 0.0
        self._last_error = ""

    async def run(self) -> None:
        """Relay for as long as this replica has NATS and the lease."""
        try:
            while self.nats.is_up and await self.lease.hold():
                await self._relay_from(await self._resume())
                self._last_error = ""
        except (NatsError, OSError) as error:
            if str(error) != self._last_error:
                log.warning("relay interrupted", error=str(error))
            self._last_error = str(error)

    async def lag(self) -> float:
        """The age in seconds of the oldest event that is not known to be in the stream."""
        return await self._feed.age_after(await self.reached())

    async def reached(self) -> int:
        """A position up to which the log is known to be in the stream."""
        saved = await self._read_saved()
        return saved.position if saved else 0

    async def _relay_from(self, cursor: _Cursor) -> None:
        until = time.monotonic() + _RECHECK_SECONDS
        while time.monotonic() < until and self.nats.is_up and await self.lease.hold():
            self._appended.clear()
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                await self._save(cursor)
            lines, is_behind = await self._feed.lines(cursor.position, _BATCH)
            if lines:
                cursor = await self._publish(cursor, lines)
            if not is_behind:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._appended.wait()
                await asyncio.sleep(_GATHER_SECONDS)

    async def _publish(self, cursor: _Cursor, lines: Sequence[Line]) -> _Cursor:
        publish, last = self.nats.client.publish, lines[-1][0]
        for sequence, (position, event_type, line, _) in enumerate(lines, cursor.sequence):
            subject = subjects.events(self._service, event_type)
            headers = {_MESSAGE_ID: str(position), _FOLLOWS: str(sequence)}
            if position == last:
                await self.stream.jetstream.publish(subject, line.encode(), headers=headers)
            else:
                await publish(subject, line.encode(), headers=headers)
        return _Cursor(cursor.sequence + len(lines), last)

    async def _resume(self) -> _Cursor:
        self._saved = await self._read_saved()
        found = await self.stream.open()
        if found.last_message is not None:
            position = position_in(found.last_message)
            if await self._is_in_log(position, found.last_message.decode(errors="replace")):
                return _Cursor(found.last_sequence, position)
        elif not found.is_empty and (erased := await self._erased_position(found.last_sequence)):
            return _Cursor(found.last_sequence, erased)
        elif found.discards_messages and found.last_sequence and (saved := self._saved):
            # A few events may have followed the saved cursor. Each took one sequence number.
            for position in (saved.position + found.last_sequence - saved.sequence, saved.position):
                if await self._feed.line_at(position):
                    return _Cursor(found.last_sequence, position)
        if not found.is_empty:
            log.warning("the stream does not end as the log does; refilling it", stream=self.stream.name)
            await self.stream.purge()
        if found.last_sequence:
            await self.stream.mark_refill(found.last_sequence)
        return await self._save(_Cursor(found.last_sequence, 0))

    async def _is_in_log(self, position: int, message: str) -> bool:
        """Erasure changes an event's data some time before it erases the message."""
        line = await self._feed.line_at(position)
        if line is None or line.partition(',"data":')[0] != message.partition(',"data":')[0]:
            return False
        return line == message or bool(await self._database.run(_IS_ERASED, {"position": position}))

    async def _erased_position(self, sequence: int) -> int | None:
        [(position,)] = await self._database.run(_ERASED_AT, {"sequence": sequence})
        return int(position) if position else None

    async def _read_saved(self) -> _Cursor | None:
        return next((_Cursor(*row) for row in await self._database.run(_SAVED)), None)

    async def _save(self, cursor: _Cursor) -> _Cursor:
        if cursor != self._saved:
            await self._database.run(_SAVE, msgspec.structs.asdict(cursor))
            self._saved, self._saved_at = cursor, time.monotonic()
        return cursor
