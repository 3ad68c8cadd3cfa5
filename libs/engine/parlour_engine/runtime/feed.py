"""Reading the whole log in order of position."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import Select, func, literal_column, select, text

from parlour_engine.runtime.database import Database
from parlour_engine.runtime.tables import events, feed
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
    "SELECT extract(epoch FROM now() - at) FROM events WHERE position > :after ORDER BY position LIMIT 1"
)
_AHEAD = text(
    "SELECT :after = CAST(0 AS bigint) OR EXISTS (SELECT FROM events WHERE position = :after),"
    " (SELECT coalesce(max(position), :after) FROM events"
    "  WHERE position < (SELECT min(position) FROM events WHERE position > :after) + :positions),"
    " (SELECT coalesce(max(position), 0) FROM events)"
)
# In one statement, so that a restore at any moment cannot graft one history on another.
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


class Ahead(Struct, frozen=True):
    """Whether a position is in the log, the last one within reach of the next, and the log's end.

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
        wanted = {"stream": stream, "after": after, "through": through}
        return [line for (line,) in await self._database.run(_GAME_LINES, wanted)]

    async def age_after(self, position: int) -> float:
        """In seconds, of the next event; 0 if there is none."""
        return max(0, float(next((age for (age,) in await self._database.run(_AGE, {"after": position})), 0)))

    async def ahead(self, after: int, positions: int) -> Ahead:
        [found] = await self._database.run(_AHEAD, {"after": after, "positions": positions})
        return Ahead(*found)

    async def page(self, wanted: ReadFeed) -> FeedPage:
        # With no statistics yet, as after an import, Postgres may sort all that is within reach.
        is_filtered = (wanted.types, wanted.since, wanted.until) != (None, None, None)
        ahead = await self.ahead(wanted.after, _PAGE_POSITIONS if is_filtered else _PAGE_LINES)
        if not ahead.is_known:
            raise Refusal(
                Code.POSITION_UNKNOWN,
                f"Position {wanted.after} is not in this log, which ends at {ahead.end}. "
                "If you were given it, an older backup has since been restored.",
            )
        end = ahead.end if wanted.through is None else min(ahead.end, wanted.through)
        # One stream's events are found by their own index, however far apart they lie.
        reach = end if wanted.stream else min(end, ahead.reach)
        found = self._page(wanted, reach).subquery()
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
            return FeedPage(b"", 0, reach if wanted.limit else wanted.after, end)
        return FeedPage(body + b"\n", count, last if _is_full(wanted, count, size) else reach, end)

    async def lines(self, after: int, limit: int) -> tuple[Sequence[Line], bool]:
        """The next lines, and whether more may follow. None follow a position that is not in the log."""
        lines = await self._database.run(_FOLLOWING, {"after": after, "limit": limit})
        return lines, bool(lines) and (len(lines) == limit or lines[-1][3] >= _PAGE_BYTES)

    def _page(self, wanted: ReadFeed, reach: int) -> Select[Any]:
        row = feed.c
        limit = min(wanted.limit, _PAGE_LINES)
        query = select(row.position, row.line).where(row.position.between(wanted.after + 1, reach))
        if wanted.stream is not None:
            query = query.where(row.stream == wanted.stream)
        if wanted.types is not None:
            query = query.where(row.type.in_(wanted.types))
        if wanted.since is not None:
            query = query.where(row.at >= _EPOCH + timedelta(milliseconds=wanted.since))
        if wanted.until is not None:
            query = query.where(row.at < _EPOCH + timedelta(milliseconds=wanted.until))
        found = query.order_by(row.version if wanted.stream else row.position).limit(limit).subquery()
        size = func.sum(func.octet_length(found.c.line)).over(order_by=found.c.position)
        sized = select(found, size.label("size")).subquery()
        before = sized.c.size - func.octet_length(sized.c.line)
        return select(sized).where(before < _PAGE_BYTES).order_by(sized.c.position)


def _is_full(wanted: ReadFeed, lines: int, size: int) -> bool:
    return lines == min(wanted.limit, _PAGE_LINES) or size >= _PAGE_BYTES
