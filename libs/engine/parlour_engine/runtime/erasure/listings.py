"""Renewing a stream's row in the index, which quotes its names, once its events have lost them."""

import msgspec
import structlog
from sqlalchemy import text

from parlour_engine.core.personal import blank
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import is_database_fault

log = structlog.get_logger()

_ROW = text("SELECT category, version, rewrites, summary::text FROM streams WHERE stream = :stream")
# A later command has written a new summary itself. The key of a quick match is a hash of the options.
_RENEW = text(
    "WITH renewed AS (UPDATE streams SET summary = CAST(CAST(:summary AS text) AS json),"
    " match_key = CASE WHEN match_key IS NOT NULL THEN CAST(:match_key AS text) END"
    " WHERE stream = :stream AND version = :version AND rewrites = :rewrites)"
    " SELECT 1 FROM streams WHERE stream = :stream AND rewrites = :rewrites"
)


async def renew(replica: Replica, stream: str) -> bool:
    """False if another erasure came in between, and it must be tried again."""
    for category, version, rewrites, summary in await replica.database.run(_ROW, {"stream": stream}):
        repository = next(each for each in replica.repositories if each.aggregate.category == category)
        try:
            loaded = await repository.history.load(stream)
            assert loaded is not None
            row = repository.aggregate.summarise(loaded.state)
            values = {"summary": msgspec.json.encode(row.summary).decode(), "match_key": row.match_key}
            version = loaded.version
        except Exception as error:
            if is_database_fault(error):
                raise
            log.warning("a stream cannot be read, so its listing loses everyone's names", game=stream)
            blanked = blank(summary, "name", "description", "**.name")
            values = {"summary": blanked, "match_key": None}
        unchanged = {"stream": stream, "version": version, "rewrites": rewrites}
        if not await replica.database.run(_RENEW, values | unchanged):
            return False
    return True
