"""Reading one stream back: its events, its checkpoints, and its state at any version."""

import hashlib
from collections.abc import Sequence
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import text

from parlour_engine.core.aggregate import Aggregate, StreamSummary, fold
from parlour_engine.core.events import Recorded
from parlour_engine.runtime.store.database import Database
from parlour_protocol.wire import MAX_VERSION

S = TypeVar("S")

_COLUMNS = (
    "version, type, schema, data::text, (extract(epoch FROM at) * 1000)::bigint, actor, last, command_id"
)
_EVENTS = text(
    f"SELECT {_COLUMNS} FROM events"
    " WHERE stream = :stream AND version > :after AND version <= :through ORDER BY version"
)
_CHECKPOINT = text(
    "SELECT version, head, state FROM snapshots"
    " WHERE stream = :stream AND version <= :through AND format = :format ORDER BY version DESC LIMIT 1"
)
_COMMAND_START = text(
    "SELECT coalesce(max(version), 0) FROM events WHERE stream = :stream AND version < :version AND last"
)
_FIRST_END = text("SELECT min(version) FROM events WHERE stream = :stream AND last")
# The check on the head keeps out a state from before a restore.
_SAVE = text(
    "INSERT INTO snapshots SELECT stream, version, command_id, :format, :state FROM events"
    " WHERE stream = :stream AND version = :version AND command_id = :head"
    " ON CONFLICT (stream, version) DO UPDATE SET format = excluded.format, state = excluded.state"
)


class VersionedState(Struct, Generic[S], frozen=True):
    """A state after a whole command. `head` is that command's id.

    `summary` is the stream's row in the index, if this replica wrote it.
    """

    state: S
    version: int
    head: str
    summary: StreamSummary | None = None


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
        return [record for record, _ in await self._read(stream, after, through)]

    async def command_ending_at(self, stream: str, version: int) -> list[Recorded]:
        [(start,)] = await self._database.run(_COMMAND_START, {"stream": stream, "version": version})
        return await self.records(stream, start, version)

    async def load(self, stream: str, through: int = MAX_VERSION) -> VersionedState[S] | None:
        """The state after the last whole command up to a version; None if there is no such command."""
        params = {"stream": stream, "through": through, "format": self._format}
        start = None
        for version, head, state in await self._database.run(_CHECKPOINT, params):
            try:
                start = VersionedState(self._states.decode(state), version, head)
            except msgspec.DecodeError:
                break  # Only a cache: the events will do.
        read = await self._read(stream, start.version if start else 0, through)
        loaded = self._advance(start, read)
        if loaded and len(read) > self._checkpoint_every:
            await self.save_checkpoint(stream, loaded)
        return loaded

    async def as_of(self, stream: str, version: int) -> S | None:
        """As `load`, but a version inside a stream's first command gives the state after that command."""
        loaded = await self.load(stream, version)
        if loaded is None:
            [(end,)] = await self._database.run(_FIRST_END, {"stream": stream})
            loaded = await self.load(stream, end or 0)
        return loaded.state if loaded else None

    async def refresh(self, stream: str, known: VersionedState[S]) -> VersionedState[S] | None:
        """The latest state, reading only what follows `known` unless a restore has removed that."""
        reach = known.version + 2 * self._checkpoint_every
        read = await self._read(stream, known.version - 1, reach)
        if not read or read[0][1] != known.head or read[-1][0].version == reach:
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
                "format": self._format,
                "state": msgspec.msgpack.encode(loaded.state),
            },
        )

    def _advance(
        self, start: VersionedState[S] | None, read: Sequence[tuple[Recorded, str]]
    ) -> VersionedState[S] | None:
        whole = len(read)
        while whole and not read[whole - 1][0].last:
            whole -= 1
        if not whole:
            return start
        state = fold(self.aggregate, start.state if start else None, (record for record, _ in read[:whole]))
        last, head = read[whole - 1]
        return VersionedState(state, last.version, head)

    async def _read(self, stream: str, after: int, through: int) -> list[tuple[Recorded, str]]:
        params = {"stream": stream, "after": after, "through": min(through, MAX_VERSION)}
        decode = self.aggregate.codec.decode
        return [
            (Recorded(decode(name, schema, data), version, at, actor, last), command_id)
            for version, name, schema, data, at, actor, last, command_id in await self._database.run(
                _EVENTS, params
            )
        ]
