"""Setting aside a stream that cannot go on, so that it holds up no other, and bringing it back."""

import structlog
from msgspec.structs import asdict
from sqlalchemy import text

from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.runtime.store.database import Database
from parlour_protocol.errors import Code, Refusal

log = structlog.get_logger()

_TRIED_AT_ONCE = 50

_ADD = text(
    "WITH withdrawn AS (UPDATE streams SET listed = false, gateways = '{}', match_key = NULL, wake_at = NULL,"
    " deadline_at = NULL WHERE stream = :stream)"
    " INSERT INTO set_aside VALUES (:stream, :cause, clock_timestamp()) ON CONFLICT DO NOTHING"
)
_TO_TRY = text(
    "UPDATE set_aside SET tried_at = clock_timestamp() WHERE stream IN (SELECT stream FROM set_aside a"
    " WHERE abs(extract(epoch FROM clock_timestamp() - tried_at)) > :seconds"
    " AND (SELECT category FROM streams WHERE stream = a.stream) = :category"
    f" ORDER BY tried_at LIMIT {_TRIED_AT_ONCE} FOR UPDATE SKIP LOCKED) RETURNING stream"
)
_RESTORE = text(
    "WITH restored AS (UPDATE streams SET (listed, gateways, match_key, wake_at, deadline_at)"
    " = (:listed, CAST(:gateways AS text[]), :match_key, :wake_at, :deadline_at)"
    " WHERE stream = :stream AND version = :version RETURNING stream)"
    " DELETE FROM set_aside WHERE stream IN (TABLE restored) RETURNING 1"
)
_COUNT = text("SELECT count(*) FROM set_aside")


class StreamSetAside(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Code.INTERNAL_ERROR, "That cannot be read, and is set aside until the operator mends it."
        )


class SetAside:
    """Such a stream keeps its events, and loses its place in public listings, quick match and deadlines."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, stream: str, error: Exception) -> None:
        """Only the error's type is stored, since its text may quote a secret."""
        log.error("a stream has been set aside", game=stream, exc_info=error)
        await self._database.run(_ADD, {"stream": stream, "cause": type(error).__name__})

    async def to_try(self, category: str, seconds: float) -> list[str]:
        """Some that no replica has tried for this long."""
        return [
            name for (name,) in await self._database.run(_TO_TRY, {"category": category, "seconds": seconds})
        ]

    async def restore(self, stream: str, version: int, summary: StreamSummary) -> None:
        row = asdict(summary) | {"stream": stream, "version": version, "gateways": [*summary.gateways]}
        if await self._database.run(_RESTORE, row):
            log.info("a stream that was set aside is back", game=stream)

    async def count(self) -> int:
        [(count,)] = await self._database.run(_COUNT)
        return int(count)
