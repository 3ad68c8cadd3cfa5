"""Reading the whole log in order of position."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import Select, func, literal_column, select, text

from parlour_engine.runtime.store.database import Database
from parlour_engine.runtime.store.tables import events, feed
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import FeedPage, ReadFeed

# A page ends at whichever comes first. The last bounds the work of a filter that matches little.
_PAGE_LINES = 4_000
_PAGE_BYTES = 2_000_000
_PAGE_POSITIONS = 100_000

_EPOCH = datetime.fromtimestamp(0, UTC)
_END = select(func.coalesce(func.max(events.c.position), 0))
_LINE = text("SELECT line FROM feed WHERE position = :position")
_AGE = text(
    "SELECT extract(epoch FROM clock_timestamp() - at) FROM events"
    " WHERE position > :after ORDER BY position LIMIT 1"
)
_AHEAD = text(
    "SELECT :after = CAST(0 AS bigint) OR EXISTS (SELECT FROM events WHERE position = :after),"
    " (SELECT coalesce(max(position), :after) FROM events"
    "  WHERE position < (SELECT min(position) FROM events WHERE position > :after) + :positions),"
    " (SELECT coalesce(max(position), 0) FROM events)"
)
# The cursor is checked in the same statement, or a restore in between could give lines of another history.
_FOLLOWING = text(
    "SELECT * FROM (SELECT *, sum(octet_length(line)) OVER (ORDER BY position) AS size FROM"
    " (SELECT position, type, line FROM feed WHERE position > :after"
    "  AND (:after = CAST(0 AS bigint) OR EXISTS (SELECT FROM events WHERE position = :after))"
    "  ORDER BY position LIMIT :limit) found"
    f") sized WHERE size - octet_length(line) < {_PAGE_BYTES} ORDER BY position"
)
_GAME_LINES = text(
    "SELECT line FROM feed"
    " WHERE stream = :stream AND version > :after AND version <= :through ORDER BY version"
)


# A line's position, its type, its text, and the size of the page up to its end.
Line = tuple[int, str, str, int]


class Lookahead(Struct, frozen=True):
    """Whether a position is in the log, the last one that a bounded read after it covers, and the log's end.

    Positions have gaps, so only one that is in the log can be resumed from.
    """

    is_known: bool
    reach: int
    end: int


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def end(self) -> int:
        [(end,)] = await self._database.run(_END)
        return int(end)

    async def line_at(self, position: int) -> str | None:
        return next((line for (line,) in await self._database.run(_LINE, {"position": position})), None)

    async def lines_of(self, stream: str, after: int, through: int) -> list[str]:
        params = {"stream": stream, "after": after, "through": through}
        return [line for (line,) in await self._database.run(_GAME_LINES, params)]

    async def age_after(self, position: int) -> float:
        """The age in seconds of the event after this position; 0 if there is none."""
        return max(0, float(next((age for (age,) in await self._database.run(_AGE, {"after": position})), 0)))

    async def ahead(self, after: int, positions: int) -> Lookahead:
        [found] = await self._database.run(_AHEAD, {"after": after, "positions": positions})
        return Lookahead(*found)

    async def page(self, request: ReadFeed) -> FeedPage:
        # With no statistics yet, as after an import, Postgres may sort all that is within reach.
        is_filtered = (request.types, request.since, request.until) != (None, None, None)
        ahead = await self.ahead(request.after, _PAGE_POSITIONS if is_filtered else _PAGE_LINES)
        if not ahead.is_known:
            raise Refusal(
                Code.POSITION_UNKNOWN,
                f"Position {request.after} is not in this log, which ends at {ahead.end}. "
                "If you were given it, an older backup has since been restored.",
            )
        end = ahead.end if request.through is None else min(ahead.end, request.through)
        # One stream's events are found by their own index, however far apart they lie.
        reach = end if request.stream else min(end, ahead.reach)
        found = self._page(request, reach).subquery()
        joined = func.string_agg(found.c.line, literal_column("E'\\n' ORDER BY position"))
        [(body, count, last, size)] = await self._database.run(
            select(
                func.convert_to(joined, "UTF8"),
                func.count(),
                func.max(found.c.position),
                func.max(found.c.size),
            )
        )
        if not count:
            return FeedPage(b"", 0, reach if request.limit else request.after, end)
        return FeedPage(body + b"\n", count, last if _is_full(request, count, size) else reach, end)

    async def lines(self, after: int, limit: int) -> tuple[Sequence[Line], bool]:
        """The next lines, and whether more may follow. None follow a position that is not in the log."""
        lines = await self._database.run(_FOLLOWING, {"after": after, "limit": limit})
        return lines, bool(lines) and (len(lines) == limit or lines[-1][3] >= _PAGE_BYTES)

    def _page(self, request: ReadFeed, reach: int) -> Select[Any]:
        row = feed.c
        limit = min(request.limit, _PAGE_LINES)
        query = select(row.position, row.line).where(row.position.between(request.after + 1, reach))
        if request.stream is not None:
            query = query.where(row.stream == request.stream)
        if request.types is not None:
            query = query.where(row.type.in_(request.types))
        if request.since is not None:
            query = query.where(row.at >= _EPOCH + timedelta(milliseconds=request.since))
        if request.until is not None:
            query = query.where(row.at < _EPOCH + timedelta(milliseconds=request.until))
        found = query.order_by(row.version if request.stream else row.position).limit(limit).subquery()
        size = func.sum(func.octet_length(found.c.line)).over(order_by=found.c.position)
        sized = select(found, size.label("size")).subquery()
        before = sized.c.size - func.octet_length(sized.c.line)
        return select(sized).where(before < _PAGE_BYTES).order_by(sized.c.position)


def _is_full(request: ReadFeed, lines: int, size: int) -> bool:
    return lines == min(request.limit, _PAGE_LINES) or size >= _PAGE_BYTES
