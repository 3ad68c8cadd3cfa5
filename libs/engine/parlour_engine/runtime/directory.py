"""Questions about many streams at once, answered from their rows in the directory."""

from collections.abc import Collection, Sequence

import msgspec
from sqlalchemy import BigInteger, ColumnElement, Text, cast, func, select, text
from sqlalchemy.dialects.postgresql import array

from parlour_engine.runtime.database import Database
from parlour_engine.runtime.tables import streams

_VERSIONS = text(
    "SELECT stream, version, (extract(epoch FROM last_activity_at) * 1000)::bigint FROM streams"
    " WHERE stream = ANY(:streams)"
)
_OPEN_MATCH = text("SELECT stream FROM streams WHERE match_key = :key ORDER BY first_position LIMIT 1")
_DUE = text(
    "(SELECT stream FROM streams WHERE wake_at <= :wake ORDER BY wake_at LIMIT :limit) UNION"
    " (SELECT stream FROM streams WHERE deadline_at <= :deadline ORDER BY deadline_at LIMIT :limit)"
)
_OVERDUE = text("SELECT count(*) FROM streams WHERE wake_at < :before OR deadline_at < :before")
_ORPHANED = text("SELECT stream FROM streams WHERE gateways <> '{}' AND NOT gateways <@ :alive LIMIT :limit")


class Listing(msgspec.Struct, frozen=True):
    stream: str
    first_position: int
    version: int
    status: str
    summary: str
    created_at: int
    last_activity_at: int


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, category: str, *, player: str | None, status: str | None, before: int | None, limit: int
    ) -> list[Listing]:
        """Newest first: a player's streams, or with none, the listed ones."""
        row = streams.c
        query = (
            select(
                row.stream,
                row.first_position,
                row.version,
                row.status,
                cast(row.summary, Text),
                _epoch_ms(row.created_at),
                _epoch_ms(row.last_activity_at),
            )
            .where(row.category == category)
            .where(row.listed if player is None else row.players.op("@>")(array([cast(player, Text)])))
            .order_by(row.first_position.desc())
            .limit(limit)
        )
        if status is not None:
            query = query.where(row.status == status)
        if before is not None:
            query = query.where(row.first_position < before)
        return [Listing(*found) for found in await self._database.run(query)]

    async def versions(self, names: Sequence[str]) -> dict[str, tuple[int, int]]:
        """Each stream's latest version, and its time."""
        rows = await self._database.run(_VERSIONS, {"streams": names})
        return {name: (version, at) for name, version, at in rows}

    async def open_match(self, key: str) -> str | None:
        """The game that has waited longest under this key."""
        return next((name for (name,) in await self._database.run(_OPEN_MATCH, {"key": key})), None)

    async def due(self, wake_by: int, deadline_by: int, limit: int) -> list[str]:
        wanted = {"wake": wake_by, "deadline": deadline_by, "limit": limit}
        return [name for (name,) in await self._database.run(_DUE, wanted)]

    async def overdue(self, before: int) -> int:
        [(count,)] = await self._database.run(_OVERDUE, {"before": before})
        return int(count)

    async def attended_elsewhere(self, alive: Collection[str], limit: int) -> list[str]:
        """Games with a player on record at a gateway that is not among these."""
        return [name for (name,) in await self._database.run(_ORPHANED, {"alive": [*alive], "limit": limit})]


def _epoch_ms(moment: ColumnElement[object]) -> ColumnElement[int]:
    return cast(func.extract("epoch", moment) * 1000, BigInteger)
