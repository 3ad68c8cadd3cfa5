"""Taking in another deployment's events, with their positions and times.

A stream is pending from its first imported event until it has its row in the directory. While any is, the
service appends nothing, so no move or deadline can take a position that a later line needs.
"""

import re
from typing import Any

import msgspec
import structlog
from sqlalchemy import text

from parlour_engine.core.events import UnreadableEvent
from parlour_engine.core.lines import Line, read_line
from parlour_engine.core.model import Entry
from parlour_engine.runtime.database import StatementFailed
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.repository import Repository
from parlour_protocol import rpc
from parlour_protocol.chunks import CHUNK_BYTES
from parlour_protocol.errors import Code, Refusal

log = structlog.get_logger()

_ENLISTED_AT_ONCE = 200
_ENLISTING_MS = 1_000
# A stream's name goes into NATS subjects.
_NAME = re.compile(r"[A-Za-z0-9-]{1,100}")
_COMMAND_ID = re.compile(r"[0-9a-f-]{1,64}\.[0-9a-f]{0,64}")
_UNREADABLE = Entry("unreadable", listed=False, players=(), summary={})
_FAULTS = {
    "gap": "does not follow its stream's last version. Import an export with no filter by type or time",
    "taken": "does not fit this log, which has other events there. Import into an empty deployment",
}

_IMPORT = text("SELECT * FROM import_events(CAST(CAST(:lines AS text) AS json))")
_PENDING = text(
    "SELECT stream, (SELECT max(version) FROM events WHERE stream = i.stream),"
    " (SELECT type FROM events WHERE stream = i.stream AND version = 1) FROM importing i LIMIT :limit"
)
_ENLIST = text("SELECT enlist(CAST(CAST(:entries AS text) AS jsonb))")


class Importer:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._database = replica.database

    async def store(self, asked: rpc.ImportLines) -> int:
        """How many of the lines were new."""
        rows, previous = [], asked.after
        for number, written in enumerate(asked.lines.split(b"\n"), asked.first_line):
            if not written.strip():
                continue
            try:
                line = self._checked(read_line(written), previous)
            except (msgspec.DecodeError, UnreadableEvent, ValueError, RecursionError) as error:
                raise Refusal(Code.VALIDATION_ERROR, f"Line {number} cannot be imported: {error}.") from None
            rows.append(msgspec.structs.asdict(line))
            previous = line.position
        try:
            [(added, position, why)] = await self._database.run(
                _IMPORT, {"lines": msgspec.json.encode(rows).decode()}
            )
        except StatementFailed as error:
            fault = "a commandId is used twice, or a value cannot be stored"
            raise Refusal(
                Code.IMPORT_CONFLICT, f"From line {asked.first_line} on, {fault} ({error})."
            ) from None
        if why:
            raise Refusal(Code.IMPORT_CONFLICT, f"The event at position {position} {_FAULTS[why]}.")
        return int(added)

    async def enlist(self) -> rpc.Enlisted:
        """Give some of the pending streams their rows."""
        clock = self._database.clock
        pending = await self._database.run(_PENDING, {"limit": _ENLISTED_AT_ONCE})
        until = clock.now() + _ENLISTING_MS
        # An import is an outage to the players, and the last stream may be enlisted long after the first.
        held_until = clock.now() + round(self._replica.settings.hold_seconds * 1000)
        entries, unreadable = [], []
        for stream, version, first in pending:
            repository = self._repository_for(first)
            entry = await self._entry(repository, stream)
            unreadable += [stream] if entry is _UNREADABLE else []
            row = msgspec.structs.asdict(entry) | {"stream": stream, "version": version}
            row |= {name: row[name] and max(row[name], held_until) for name in ("wake_at", "deadline_at")}
            entries.append(row | {"category": repository.model.category})
            if clock.now() > until:
                break
        if entries:
            await self._database.run(_ENLIST, {"entries": msgspec.json.encode(entries).decode()})
        return rpc.Enlisted(len(entries), unreadable)

    async def _entry(self, repository: Repository[Any], stream: str) -> Entry:
        try:
            folded = await repository.history.load(stream)
            return repository.model.entry(folded.state) if folded else _UNREADABLE
        except Refusal:
            raise
        except Exception:
            log.exception("an imported stream cannot be folded", stream=stream)
            return _UNREADABLE

    def _checked(self, line: Line, previous: int) -> Line:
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
        self._repository_for(line.type).model.codec.decode(line.type, line.schema, line.data)
        return line

    def _repository_for(self, event_type: str) -> Repository[Any]:
        repositories = self._replica.repositories
        return next((each for each in repositories if event_type in each.model.codec.types), repositories[0])
