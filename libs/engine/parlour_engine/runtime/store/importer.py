"""Taking in another deployment's events, with their positions and times.

A stream is pending from its first imported event until it has its row in the index. While any is, the
service appends nothing, so no move or deadline can take a position that a later line needs.
"""

import re
from typing import Any

import msgspec
import structlog
from sqlalchemy import text

from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.core.events import Event, UnreadableEvent
from parlour_engine.core.lines import Line, read_line
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import StatementFailed
from parlour_engine.runtime.store.erased_imports import without_erased_text
from parlour_engine.runtime.store.repository import Repository
from parlour_protocol import rpc
from parlour_protocol.chunks import CHUNK_BYTES
from parlour_protocol.errors import Code, Refusal

log = structlog.get_logger()

_INDEXED_AT_ONCE = 200
_INDEXING_MS = 1_000
# A stream's name goes into NATS subjects.
_NAME = re.compile(r"[A-Za-z0-9-]{1,100}")
_COMMAND_ID = re.compile(r"[0-9a-f-]{1,64}\.[0-9a-f]{0,64}")
_UNREADABLE = StreamSummary("unreadable", listed=False, players=(), summary={})
_FAULTS = {
    "gap": "does not follow its stream's last version. Import an export with no filter by type or time",
    "taken": "does not fit this log, which has other events there. Import into an empty deployment",
}

_IMPORT = text("SELECT * FROM import_events(CAST(CAST(:lines AS text) AS json))")
_PENDING = text(
    "SELECT stream, (SELECT max(version) FROM events WHERE stream = i.stream),"
    " (SELECT type FROM events WHERE stream = i.stream AND version = 1) FROM importing i LIMIT :limit"
)
_ADD_TO_INDEX = text("SELECT enlist(CAST(CAST(:entries AS text) AS jsonb))")


class Importer:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._database = replica.database

    async def store(self, request: rpc.ImportLines, _expires: int) -> bytes:
        """Answers with the number of lines that were new, in decimal."""
        lines, previous, level = [], request.after, 1
        for number, written in enumerate(request.lines.split(b"\n"), request.first_line):
            if not written.strip():
                continue
            try:
                line = read_line(written)
                level = max(level, self._checked(line, previous).feature_level)
            except (msgspec.DecodeError, UnreadableEvent, ValueError, RecursionError) as error:
                raise Refusal(Code.VALIDATION_ERROR, f"Line {number} cannot be imported: {error}.") from None
            lines.append(line)
            previous = line.position
        await self._replica.features.require(level)
        lines = await without_erased_text(self._database, self._replica.repositories[0].personal, lines)
        rows = [msgspec.structs.asdict(line) for line in lines]
        try:
            [(added, position, why)] = await self._database.run(
                _IMPORT, {"lines": msgspec.json.encode(rows).decode()}
            )
        except StatementFailed as error:
            fault = "a commandId is used twice, or a value cannot be stored"
            raise Refusal(
                Code.IMPORT_CONFLICT, f"From line {request.first_line} on, {fault} ({error})."
            ) from None
        if why:
            raise Refusal(Code.IMPORT_CONFLICT, f"The event at position {position} {_FAULTS[why]}.")
        return b"%d" % added

    async def index_pending(self) -> rpc.IndexedStreams:
        """Give some of the pending streams their rows in the index."""
        clock = self._database.clock
        pending = await self._database.run(_PENDING, {"limit": _INDEXED_AT_ONCE})
        until = clock.now() + _INDEXING_MS
        # An import is an outage to the players, and the last stream may be indexed long after the first.
        held_until = clock.now() + round(self._replica.settings.hold_seconds * 1000)
        rows, unreadable = [], []
        for stream, version, first in pending:
            repository = self._repository_for(first)
            summary = await self._summary(repository, stream)
            unreadable += [stream] if summary is _UNREADABLE else []
            row = msgspec.structs.asdict(summary) | {"stream": stream, "version": version}
            row |= {name: row[name] and max(row[name], held_until) for name in ("wake_at", "deadline_at")}
            rows.append(row | {"category": repository.aggregate.category})
            if clock.now() > until:
                break
        if rows:
            await self._database.run(_ADD_TO_INDEX, {"entries": msgspec.json.encode(rows).decode()})
        return rpc.IndexedStreams(len(rows), unreadable)

    async def _summary(self, repository: Repository[Any], stream: str) -> StreamSummary:
        try:
            loaded = await repository.history.load(stream)
            return repository.aggregate.summarise(loaded.state) if loaded else _UNREADABLE
        except Refusal:
            raise
        except Exception:
            log.exception("an imported stream cannot be folded", stream=stream)
            return _UNREADABLE

    def _checked(self, line: Line, previous: int) -> Event:
        if line.service != self._replica.service:
            raise ValueError(f"it is not an event of {self._replica.service}")
        if line.position <= previous:
            raise ValueError(f"position {line.position} comes after {previous}")
        if not _NAME.fullmatch(line.stream) or not _COMMAND_ID.fullmatch(line.command_id):
            raise ValueError("its stream or its commandId is malformed")
        if len(line.data) > CHUNK_BYTES or "\0" in (line.actor or ""):
            raise ValueError("its data is too large, or its actor malformed")
        if b"\0" in bytes(line.data).replace(b"\\\\", b"").replace(b"\\u0000", b"\0"):
            raise ValueError("its data holds the NUL character")
        return self._repository_for(line.type).aggregate.codec.decode(line.type, line.schema, line.data)

    def _repository_for(self, event_type: str) -> Repository[Any]:
        repositories = self._replica.repositories
        return next(
            (each for each in repositories if event_type in each.aggregate.codec.types), repositories[0]
        )
