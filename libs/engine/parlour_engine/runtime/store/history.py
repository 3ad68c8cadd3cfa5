"""Reading one stream back: its events, its checkpoints, and its state at any version."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import text

from parlour_engine.core.aggregate import Aggregate, StreamSummary, fold
from parlour_engine.core.events import Recorded
from parlour_engine.runtime.store.database import Database
from parlour_protocol.wire import MAX_VERSION

S = TypeVar("S")

_PAGE_BYTES = 2_000_000
# What a line of the feed has besides its event's data.
_LINE_BYTES = 230
# An earlier version is loaded from a checkpoint that is up to this many intervals before it.
_INTERVALS_IN_A_SPAN = 10

_COLUMNS = (
    "version, type, schema, data::text, (extract(epoch FROM at) * 1000)::bigint, actor, last, command_id"
)
_EVENTS = text(
    f"SELECT {_COLUMNS}, (SELECT rewrites FROM streams WHERE stream = :stream) FROM events"
    " WHERE stream = :stream AND version > :after AND version <= :through ORDER BY version"
)
# It gives one row, even if there is no checkpoint or no stream.
_CHECKPOINT = text(
    "SELECT coalesce(r.rewrites, 0), r.head, s.version, s.head, s.state,"
    " (SELECT (extract(epoch FROM at) * 1000)::bigint FROM events"
    "  WHERE stream = :stream AND version = s.version)"
    " FROM (SELECT) one LEFT JOIN streams r ON r.stream = :stream LEFT JOIN (SELECT * FROM snapshots"
    "  WHERE stream = :stream AND version <= :through AND format = :format ORDER BY version DESC LIMIT 1) s"
    " ON true"
)
_COMMAND_START = text(
    "SELECT coalesce(max(version), 0) FROM events WHERE stream = :stream AND version < :version AND last"
)
# It stops reading at the first event that crosses the limit.
_PAGE_END = text(
    "SELECT version FROM (SELECT version, sum(octet_length(data::text) + :overhead) OVER (ORDER BY version"
    " ROWS UNBOUNDED PRECEDING) AS size FROM events"
    " WHERE stream = :stream AND version > :after AND version <= :through) sized WHERE size > :most LIMIT 1"
)
_COMMAND_END = text("SELECT min(version) FROM events WHERE stream = :stream AND version >= :version AND last")
# The check on the head keeps out a state from before a restore, and that on `rewrites` one from before an
# erasure. Its lock holds up no append. Of the older checkpoints, it keeps the latest and the first of each
# span.
_SAVE = text(
    "WITH pruned AS (DELETE FROM snapshots s WHERE stream = :stream AND version < :version"
    " AND (format <> :format OR (version < :version - CAST(:recent AS integer)"
    "  AND EXISTS (SELECT FROM snapshots WHERE stream = :stream AND format = :format AND version < s.version"
    "  AND version >= s.version - s.version % :span))))"
    " INSERT INTO snapshots SELECT stream, version, command_id, :format, :state FROM events"
    " WHERE stream = :stream AND version = :version AND command_id = :head"
    " AND coalesce((SELECT rewrites FROM streams WHERE stream = :stream FOR KEY SHARE), 0) = :rewrites"
    " ON CONFLICT (stream, version) DO UPDATE SET format = excluded.format, state = excluded.state"
)


class VersionedState(Struct, Generic[S], frozen=True):
    """A state after a whole command. `head` is that command's id, and `at` its time.

    `summary` is the stream's row in the index, if this replica wrote it. `offset` is for the repository.
    `rewrites` counts the erasures that had changed the stream. Until the next command, the last of them
    leaves a `seal` after the head in the index.
    """

    state: S
    version: int
    head: str
    at: int
    summary: StreamSummary | None = None
    offset: int = 0
    rewrites: int = 0
    seal: str = ""


class _Read(NamedTuple):
    record: Recorded
    command_id: str
    rewrites: int


class History(Generic[S]):
    """A checkpoint is a saved state, secrets included, in the table `snapshots`. It only speeds up a load.

    One is used only if it was saved in today's format, which follows from the state's type and revision.
    """

    def __init__(self, database: Database, aggregate: Aggregate[S], checkpoint_every: int) -> None:
        self._database = database
        self.aggregate = aggregate
        self._checkpoint_every = checkpoint_every
        self._states = msgspec.msgpack.Decoder(aggregate.state_type)
        shape = msgspec.json.encode(
            [msgspec.json.schema(aggregate.state_type), aggregate.revision], order="sorted"
        )
        self._format = hashlib.sha256(shape).hexdigest()[:16]

    async def records(self, stream: str, after: int, through: int) -> list[Recorded]:
        return [each.record for each in await self._read(stream, after, through)]

    async def page_end(self, stream: str, after: int, through: int) -> int:
        """The last version of a page of about 2 MB. It has at least one event."""
        params = {"stream": stream, "after": after, "through": through}
        crossing = await self._database.run(
            _PAGE_END, params | {"overhead": _LINE_BYTES, "most": _PAGE_BYTES}
        )
        return max(after + 1, int(crossing[0].version) - 1) if crossing else through

    async def command_end(self, stream: str, version: int) -> int:
        """The last version of the command that holds this one; 0 if there is none."""
        [(end,)] = await self._database.run(_COMMAND_END, {"stream": stream, "version": version})
        return int(end or 0)

    async def command_ending_at(self, stream: str, version: int) -> list[Recorded]:
        [(start,)] = await self._database.run(_COMMAND_START, {"stream": stream, "version": version})
        return await self.records(stream, start, version)

    async def load(self, stream: str, through: int = MAX_VERSION) -> VersionedState[S] | None:
        """The state after the last whole command up to a version; None if there is no such command."""
        params = {"stream": stream, "through": through, "format": self._format}
        start = None
        [(rewrites, indexed_head, version, head, state, at)] = await self._database.run(_CHECKPOINT, params)
        if state is not None:
            with suppress(msgspec.DecodeError):  # Only a cache: the events will do.
                start = VersionedState(self._states.decode(state), version, head, at or 0, rewrites=rewrites)
        read = await self._read(stream, start.version if start else 0, through)
        if read and read[0].rewrites != rewrites:
            return await self.load(stream, through)
        loaded = self._advance(start, read)
        if loaded and rewrites and indexed_head.startswith(f"{loaded.head}~"):
            loaded = replace(loaded, seal=indexed_head.removeprefix(loaded.head))
        intervals = 1 if through == MAX_VERSION else _INTERVALS_IN_A_SPAN + 1
        # While commits hang, each attempt would leave a backend waiting.
        if loaded and len(read) > intervals * self._checkpoint_every and self._database.is_up:
            await self.save_checkpoint(stream, loaded)
        return loaded

    async def as_of(self, stream: str, version: int) -> S | None:
        """As `load`, but a version inside a stream's first command gives the state after that command."""
        loaded = await self.load(stream, version)
        if loaded is None:
            loaded = await self.load(stream, await self.command_end(stream, 1))
        return loaded.state if loaded else None

    async def refresh(self, stream: str, known: VersionedState[S]) -> VersionedState[S] | None:
        """The latest state, reading only what follows `known` unless a restore or an erasure voids it."""
        reach = known.version + 2 * self._checkpoint_every
        read = await self._read(stream, known.version - 1, reach)
        is_sound = read and (read[0].command_id, read[0].rewrites) == (known.head, known.rewrites)
        if not is_sound or read[-1].record.version == reach:
            return await self.load(stream)
        return self._advance(known, read[1:])

    def is_checkpoint_due(self, before: int, after: int) -> bool:
        return before // self._checkpoint_every != after // self._checkpoint_every

    async def save_checkpoint(self, stream: str, loaded: VersionedState[S]) -> None:
        await self._database.run(
            _SAVE,
            {
                "stream": stream,
                "version": loaded.version,
                "head": loaded.head,
                "rewrites": loaded.rewrites,
                "format": self._format,
                "recent": self._checkpoint_every * 3 // 2,
                "span": self._checkpoint_every * _INTERVALS_IN_A_SPAN,
                "state": msgspec.msgpack.encode(loaded.state),
            },
        )

    def _advance(self, start: VersionedState[S] | None, read: Sequence[_Read]) -> VersionedState[S] | None:
        whole = len(read)
        while whole and not read[whole - 1].record.last:
            whole -= 1
        if not whole:
            return start
        state = fold(self.aggregate, start.state if start else None, (each.record for each in read[:whole]))
        last, head, rewrites = read[whole - 1]
        return VersionedState(state, last.version, head, last.at, rewrites=rewrites)

    async def _read(self, stream: str, after: int, through: int) -> list[_Read]:
        params = {"stream": stream, "after": after, "through": min(through, MAX_VERSION)}
        decode = self.aggregate.codec.decode
        rows = await self._database.run(_EVENTS, params)
        return [
            _Read(Recorded(decode(name, schema, data), version, at, actor, last), command_id, rewrites or 0)
            for version, name, schema, data, at, actor, last, command_id, rewrites in rows
        ]
