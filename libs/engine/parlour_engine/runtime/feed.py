"""Reading the whole log in order of position."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct
from sqlalchemy import func, select, text

from parlour_engine.runtime.database import Database
from parlour_engine.runtime.tables import events, feed
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import FeedPage, ReadFeed

# A page ends at whichever comes first. The last bounds the work of a filter that matches little.
_PAGE_LINES = 2_000
_PAGE_BYTES = 2_000_000
_PAGE_POSITIONS = 100_000

_EPOCH = datetime.fromtimestamp(0, UTC)
_END = select(func.coalesce(func.max(events.c.position), 0))
_LINE = text("SELECT line FROM feed WHERE position = :position")
_GAME_LINES = text(
    "SELECT line FROM feed"
    " WHERE stream = :stream AND version > :after AND version <= :through ORDER BY version"
)


class Line(Struct, frozen=True):
    position: int
    type: str
    text: str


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

    async def page(self, wanted: ReadFeed) -> FeedPage:
        end = await self.end()
        if wanted.after > end:
            raise Refusal(Code.POSITION_UNKNOWN, f"The log ends at position {end}, before {wanted.after}.")
        end = min(end, wanted.through) if wanted.through is not None else end
        # One stream's events are found by their own index, however far apart they lie.
        reach = end if wanted.stream else min(end, wanted.after + _PAGE_POSITIONS)
        lines, is_full = await self.lines(wanted, reach)
        body = "".join([f"{line.text}\n" for line in lines]).encode()
        return FeedPage(body, len(lines), lines[-1].position if lines and is_full else reach, end)

    async def lines(self, wanted: ReadFeed, reach: int) -> tuple[list[Line], bool]:
        """The next lines up to a position, and whether more may lie before it."""
        row = feed.c
        limit = min(wanted.limit, _PAGE_LINES)
        query = select(row.position, row.type, row.line).where(row.position.between(wanted.after + 1, reach))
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
        rows = await self._database.run(
            select(sized)
            .where(sized.c.size - func.octet_length(sized.c.line) < _PAGE_BYTES)
            .order_by(sized.c.position)
        )
        is_full = len(rows) == limit or rows[-1].size >= _PAGE_BYTES if rows else limit == 0
        return [Line(position, name, line) for position, name, line, _ in rows], is_full
