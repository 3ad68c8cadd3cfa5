"""What gateways must know of a player to judge a token, in the order in which it changed."""

from typing import Any

import msgspec
from sqlalchemy import bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.database import Database, after_commit
from parlour_players.tables import last_revision, players
from parlour_process.nats_connection import NatsConnection
from parlour_protocol import rpc, subjects
from parlour_protocol.standings import FOR_GOOD, Standing, StandingsPage

_PAGE = 1_000
_CHANGED = (
    select(players).where(players.c.revision > bindparam("after")).order_by(players.c.revision).limit(_PAGE)
)


class Revocations:
    def __init__(self, database: Database, nats: NatsConnection) -> None:
        self._database = database
        self._nats = nats

    async def change(self, connection: AsyncConnection, player: str, **values: Any) -> None:
        """Update a player's row, so that every gateway learns of it. The caller has locked the row."""
        # The counter stays locked until the commit, so revisions commit in order and a reader misses none.
        # It keeps up with the clock, so that a restored database gives out none that a gateway has passed.
        following = func.greatest(last_revision.c.revision + 1, self._database.clock.now())
        revision = await connection.scalar(
            update(last_revision).values(revision=following).returning(last_revision.c.revision)
        )
        await connection.execute(
            update(players).where(players.c.id == player).values(revision=revision, **values)
        )
        after_commit(connection, self._announce)

    async def page(self, call: rpc.Call, _expires: int) -> bytes:
        after = call.params["after"]
        rows = await self._database.run(_CHANGED, {"after": after})
        standings = {row.id: standing_of(row) for row in rows}
        reached = rows[-1].revision if rows else after
        return msgspec.msgpack.encode(StandingsPage(standings, reached, has_more=len(rows) == _PAGE))

    async def _announce(self) -> None:
        await self._nats.send(subjects.REVOCATIONS, b"")


def standing_of(row: Any) -> Standing:
    return Standing(
        guest_tokens_ended=row.guest_tokens_ended,
        ended_before=row.ended_before,
        kept_sessions=tuple(session for session in row.sessions if session < row.ended_before),
        banned_until=0 if row.banned_at is None else row.banned_until or FOR_GOOD,
        ban_reason=row.ban_reason or "",
        is_moderator=row.is_moderator,
    )
