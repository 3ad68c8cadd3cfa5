"""The index of streams, in the table `streams`. It serves listings, deadlines and quick match."""

from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import msgspec
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Text,
    TextClause,
    bindparam,
    cast,
    func,
    select,
    text,
)
from sqlalchemy.dialects.postgresql import array

from parlour_engine.runtime.store.database import Database
from parlour_engine.runtime.store.tables import streams

_Listings: TypeAlias = "Select[Any, Any, Any, Any, str, int, int]"

_NO_POSITION = 2**62
_VERSIONS = text(
    "SELECT stream, version, (extract(epoch FROM last_activity_at) * 1000)::bigint FROM streams"
    " WHERE stream = ANY(:streams)"
)
_OPEN = text(
    "SELECT stream, json_array_length(summary -> 'seats') FROM streams WHERE match_key = :key"
    " ORDER BY first_position LIMIT :limit"
)
# Not `players && :players`, which would let the planner search the far larger index of players.
_OWN_LOBBIES = text(
    "SELECT player, stream, json_array_length(summary -> 'seats') FROM streams, unnest(players) player"
    " WHERE match_key = ANY(:keys) AND player = ANY(:players) ORDER BY first_position DESC"
)
_POSTPONE = text(
    "UPDATE streams SET deadline_at = :at WHERE stream = :stream AND version = :version AND deadline_at < :at"
)
_DUE = text(
    "(SELECT stream FROM streams WHERE wake_at <= :wake ORDER BY wake_at LIMIT :limit) UNION"
    " (SELECT stream FROM streams WHERE deadline_at <= :deadline ORDER BY deadline_at LIMIT :limit)"
)
_OVERDUE = text("SELECT count(*) FROM streams WHERE wake_at < :before OR deadline_at < :before")
_ORPHANED = text("SELECT stream FROM streams WHERE gateways <> '{}' AND NOT gateways <@ :alive LIMIT :limit")
_FINISHED = text("SELECT stream FROM streams WHERE stream = ANY(:streams) AND status = 'finished'")
# Every replica sees the step within a few seconds, and the first to record it moves the deadlines.
_MOVE_DEADLINES = text(
    """
    WITH first AS (
        INSERT INTO leases VALUES ('clock step', CAST(CAST(:step AS bigint) AS text), clock_timestamp())
        ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires = excluded.expires
        WHERE abs(extract(epoch FROM excluded.expires - leases.expires)) > 15
            OR abs(CAST(leases.holder AS bigint) - :step) > 1000
        RETURNING 1
    ), locked AS (SELECT pg_advisory_xact_lock(hashtext('append ' || current_schema)) FROM first)
    UPDATE streams SET wake_at = wake_at + :step, deadline_at = deadline_at + :step FROM locked
    WHERE wake_at IS NOT NULL OR deadline_at IS NOT NULL
    """
)
# How many of the latest games one page of a search looks through, unless it is for one player's.
_SEARCHED_AT_ONCE = 10_000
_SEARCH_REACH = text(
    "SELECT position FROM events WHERE type = 'GameCreated' AND position < :before"
    " ORDER BY position DESC OFFSET :skipped LIMIT 1"
)
# The types are not parameters, or a prepared plan could not use the partial indexes.
_CREATED_BETWEEN = text(
    "stream = ANY(ARRAY(SELECT stream FROM events"
    " WHERE type = 'GameCreated' AND position >= :reach AND position < :before))"
)
_JOINED_BY = text(
    "stream = ANY(ARRAY(SELECT stream FROM events"
    " WHERE type = 'PlayerJoined' AND data ->> 'playerId' = :player))"
)


class Listing(msgspec.Struct, frozen=True):
    stream: str
    first_position: int
    version: int
    status: str
    summary: str
    created_at: int
    last_activity_at: int


class StreamIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, category: str, *, player: str | None, status: str | None, before: int | None, limit: int
    ) -> list[Listing]:
        """Newest first: a player's streams, or with none, the listed ones."""
        return await self._newest(_listings(category, _of(player)), status, before, limit)

    async def search(
        self, id_length: int, *, player: str | None, status: str | None, before: int | None, limit: int
    ) -> tuple[list[Listing], int | None]:
        """Games, private ones too, newest first: all that a player has ever sat at, or else everyone's.

        Also gives the position down to which it has looked, unless it has reached the first game. A game
        whose id has another length is left out, as no route can name it.
        """
        row, reach = streams.c, None
        if player is None:
            span = {"before": before or _NO_POSITION}
            found = await self._database.run(_SEARCH_REACH, span | {"skipped": _SEARCHED_AT_ONCE - 1})
            reach = found[0].position if found else None
            among = _CREATED_BETWEEN.bindparams(
                bindparam("reach", reach or 0, BigInteger), bindparam("before", span["before"], BigInteger)
            )
        else:
            among = _JOINED_BY.bindparams(player=player)
        query = _listings("game", among).where(
            row.status != "unreadable", func.length(row.stream) == id_length
        )
        return await self._newest(query, status, before, limit), reach

    async def unfinished(self, player: str, limit: int) -> list[Listing]:
        """A player's games, the most recently active first."""
        row = streams.c
        query = _listings("game", _of(player)).where(row.status != "finished")
        found = await self._database.run(query.order_by(row.last_activity_at.desc()).limit(limit))
        return [Listing(*each) for each in found]

    async def versions(self, names: Sequence[str]) -> dict[str, tuple[int, int]]:
        """Each stream's latest version, and its time."""
        rows = await self._database.run(_VERSIONS, {"streams": names})
        return {name: (version, at) for name, version, at in rows}

    async def open_for_quick_match(self, key: str, limit: int) -> Sequence[tuple[str, int]]:
        """The games that are open under this key, oldest first, each with its number of taken seats."""
        return await self._database.run(_OPEN, {"key": key, "limit": limit})

    async def own_lobbies(self, keys: Sequence[str], players: Sequence[str]) -> dict[str, tuple[str, int]]:
        """By player, the oldest game that they sit in under these keys, and its taken seats."""
        rows = await self._database.run(_OWN_LOBBIES, {"keys": keys, "players": players})
        return {player: (game, taken) for player, game, taken in rows}

    async def postpone(self, stream: str, version: int, deadline_at: int) -> None:
        """Correct a deadline that an older version's rules made too early."""
        await self._database.run(_POSTPONE, {"stream": stream, "version": version, "at": deadline_at})

    async def due(self, wake_by: int, deadline_by: int, limit: int) -> list[str]:
        params = {"wake": wake_by, "deadline": deadline_by, "limit": limit}
        return [name for (name,) in await self._database.run(_DUE, params)]

    async def move_deadlines(self, step_ms: int) -> None:
        """After a step of the clock, have each game looked at when it would have been without one."""
        await self._database.run(_MOVE_DEADLINES, {"step": step_ms})

    async def finished(self, names: Collection[str]) -> list[str]:
        return [name for (name,) in await self._database.run(_FINISHED, {"streams": [*names]})]

    async def overdue(self, before: int) -> int:
        [(count,)] = await self._database.run(_OVERDUE, {"before": before})
        return int(count)

    async def connected_elsewhere(self, alive: Collection[str], limit: int) -> list[str]:
        """Games with a player on record at a gateway that is not among these."""
        return [name for (name,) in await self._database.run(_ORPHANED, {"alive": [*alive], "limit": limit})]

    async def _newest(
        self, query: _Listings, status: str | None, before: int | None, limit: int
    ) -> list[Listing]:
        row = streams.c
        if status is not None:
            query = query.where(row.status == status)
        if before is not None:
            query = query.where(row.first_position < before)
        found = await self._database.run(query.order_by(row.first_position.desc()).limit(limit))
        return [Listing(*each) for each in found]


def _of(player: str | None) -> ColumnElement[Any]:
    """A player's streams, or with none, the listed ones."""
    return streams.c.listed if player is None else streams.c.players.op("@>")(array([cast(player, Text)]))


def _listings(category: str, among: ColumnElement[Any] | TextClause) -> _Listings:
    row = streams.c
    return (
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
        .where(among)
    )


def _epoch_ms(time: ColumnElement[object]) -> ColumnElement[int]:
    return cast(func.extract("epoch", time) * 1000, BigInteger)
