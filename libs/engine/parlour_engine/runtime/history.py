"""Reading one stream back: its events, its snapshots, and its state at any version."""

import hashlib
from collections.abc import Sequence
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import text

from parlour_engine.core.events import Recorded
from parlour_engine.core.model import Entry, Model, fold
from parlour_engine.runtime.database import Database
from parlour_protocol.wire import MAX_VERSION

S = TypeVar("S")

_COLUMNS = (
    "version, type, schema, data::text, (extract(epoch FROM at) * 1000)::bigint, actor, last, command_id"
)
_EVENTS = text(
    f"SELECT {_COLUMNS} FROM events"
    " WHERE stream = :stream AND version > :after AND version <= :through ORDER BY version"
)
_SNAPSHOT = text(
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


class Folded(Struct, Generic[S], frozen=True):
    """A state after a whole command. `head` is that command's id.

    `entry` is the stream's row in the directory, if this replica wrote it.
    """

    state: S
    version: int
    head: str
    entry: Entry | None = None


class History(Generic[S]):
    def __init__(self, database: Database, model: Model[S], snapshot_every: int) -> None:
        self._database = database
        self._model = model
        self._snapshot_every = snapshot_every
        self._states = msgspec.msgpack.Decoder(model.state_type)
        shape = msgspec.json.encode([msgspec.json.schema(model.state_type), model.revision], order="sorted")
        self._format = hashlib.sha256(shape).hexdigest()[:16]

    async def records(self, stream: str, after: int, through: int) -> list[Recorded]:
        return [record for record, _ in await self._read(stream, after, through)]

    async def command_ending_at(self, stream: str, version: int) -> list[Recorded]:
        [(start,)] = await self._database.run(_COMMAND_START, {"stream": stream, "version": version})
        return await self.records(stream, start, version)

    async def load(self, stream: str, through: int = MAX_VERSION) -> Folded[S] | None:
        """The state after the last whole command up to a version; None if there is no such command."""
        wanted = {"stream": stream, "through": through, "format": self._format}
        start = None
        for version, head, state in await self._database.run(_SNAPSHOT, wanted):
            try:
                start = Folded(self._states.decode(state), version, head)
            except msgspec.DecodeError:
                break  # Only a cache: the events will do.
        read = await self._read(stream, start.version if start else 0, through)
        folded = self._advance(start, read)
        if folded and len(read) > self._snapshot_every:
            await self.save(stream, folded)
        return folded

    async def as_of(self, stream: str, version: int) -> S | None:
        """No state comes before the command that began a stream, so its versions all read as its end."""
        folded = await self.load(stream, version)
        if folded is None:
            [(end,)] = await self._database.run(_FIRST_END, {"stream": stream})
            folded = await self.load(stream, end or 0)
        return folded.state if folded else None

    async def refresh(self, stream: str, known: Folded[S]) -> Folded[S] | None:
        """The latest state, from one that may be old, or may come from a past that a restore has undone."""
        reach = known.version + 2 * self._snapshot_every
        read = await self._read(stream, known.version - 1, reach)
        if not read or read[0][1] != known.head or read[-1][0].version == reach:
            return await self.load(stream)
        return self._advance(known, read[1:])

    def is_snapshot_due(self, before: int, after: int) -> bool:
        return before // self._snapshot_every != after // self._snapshot_every

    async def save(self, stream: str, folded: Folded[S]) -> None:
        await self._database.run(
            _SAVE,
            {
                "stream": stream,
                "version": folded.version,
                "head": folded.head,
                "format": self._format,
                "state": msgspec.msgpack.encode(folded.state),
            },
        )

    def _advance(self, start: Folded[S] | None, read: Sequence[tuple[Recorded, str]]) -> Folded[S] | None:
        whole = len(read)
        while whole and not read[whole - 1][0].last:
            whole -= 1
        if not whole:
            return start
        state = fold(self._model, start.state if start else None, (record for record, _ in read[:whole]))
        last, head = read[whole - 1]
        return Folded(state, last.version, head)

    async def _read(self, stream: str, after: int, through: int) -> list[tuple[Recorded, str]]:
        wanted = {"stream": stream, "after": after, "through": min(through, MAX_VERSION)}
        decode = self._model.codec.decode
        return [
            (Recorded(decode(name, schema, data), version, at, actor, last), command_id)
            for version, name, schema, data, at, actor, last, command_id in await self._database.run(
                _EVENTS, wanted
            )
        ]
