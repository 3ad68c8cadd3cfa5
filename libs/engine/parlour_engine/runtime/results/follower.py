"""Following the log with a cursor that is kept in Postgres."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from sqlalchemy import text

from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.leases import Lease

# Begins the statement that stores a step. What it stores must depend on `moved`, so that a step which is
# run twice, or across a restore, is stored at most once.
MOVED = (
    "WITH moved AS (UPDATE followers SET position = :reach WHERE name = :name AND position = :after"
    " AND EXISTS (SELECT FROM events WHERE position = :reach) RETURNING 1)"
)

_STEP_POSITIONS = 2_000
# How long a step may keep the event loop from moves. With less, it would fall behind a saturated service.
_SLICE_SECONDS = 0.003
# Where the log ends, for a follower with no leader. During an import the index does not say which games are
# finished, so it waits.
_LOG_END = "(SELECT max(position) FROM events WHERE NOT EXISTS (SELECT FROM importing))"
_PLACE = text(
    f"SELECT position, coalesce((SELECT position FROM followers WHERE name = :leader), {_LOG_END}, 0)"
    " FROM followers WHERE name = :name"
)
_BEGIN_AT_END = text(
    "INSERT INTO followers SELECT :name, coalesce(max(position), 0) FROM events ON CONFLICT DO NOTHING"
)
_COMMAND_END = text(
    "SELECT min(position) FROM events WHERE last"
    " AND position >= (SELECT min(position) FROM events WHERE position > :after) + :positions"
)


class Span(NamedTuple):
    """The whole commands after one position and up to another, for the follower of this name."""

    name: str
    after: int
    reach: int


class Follower:
    """One replica at a time takes its steps. While the log stands still, it costs one read for each poll.

    It never passes its `leader`. One that has no cursor yet begins at the log's end.
    """

    def __init__(self, replica: Replica, name: str, leader: str | None = None) -> None:
        self._database = replica.database
        self._feed = replica.feed
        self._lease = Lease(replica.database, name, replica.nats.id)
        self._name = name
        self._leader = leader
        self._behind_at: int | None = None
        self._give_way_at = 0.0

    async def spans(self) -> AsyncIterator[Span]:
        """What is unread of all that was in the log when this began. The caller stores each with `MOVED`."""
        after, end = await self._place()
        while after < end and await self._lease.hold():
            reach = end
            if end - after > _STEP_POSITIONS:
                [(command_end,)] = await self._database.run(
                    _COMMAND_END, {"after": after, "positions": _STEP_POSITIONS}
                )
                reach = min(end, command_end or end)
            yield Span(self._name, after, reach)
            after, latest_end = await self._place()
            end = min(end, latest_end)

    async def give_way(self) -> None:
        """To be called often during a step. It lets moves through, and keeps the lease."""
        if time.monotonic() > self._give_way_at:
            await asyncio.sleep(0)
            await self._lease.hold()
            self._give_way_at = time.monotonic() + _SLICE_SECONDS

    async def lag(self) -> float:
        """The age in seconds of the oldest event that was unread at the last poll."""
        return 0 if self._behind_at is None else await self._feed.age_after(self._behind_at)

    async def _place(self) -> tuple[int, int]:
        """The cursor, and how far it may go."""
        while not (rows := await self._database.run(_PLACE, {"name": self._name, "leader": self._leader})):
            await self._database.run(_BEGIN_AT_END, {"name": self._name})
        [(position, end)] = rows
        self._behind_at = position if position < end else None
        return position, end
