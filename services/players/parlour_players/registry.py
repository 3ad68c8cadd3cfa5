"""What is held about each player. Every method works in its caller's transaction, and is safe to repeat."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.database import Database
from parlour_players.revocations import Revocations, standing_of
from parlour_players.tables import accounts, players
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.players import fold_username
from parlour_protocol.standings import FOR_GOOD

_NO_BAN = {"ban_reason": None, "banned_at": None, "banned_until": None}


@dataclass(frozen=True)
class Ban:
    reason: str
    at: int
    until: int | None


@dataclass(frozen=True)
class PlayerRecord:
    """All that is held about a player, but for the hashes of their password and recovery code."""

    id: str
    created_at: int
    name: str | None
    username: str | None
    external_id: str | None
    is_moderator: bool
    is_erased: bool
    # None also once it has lapsed.
    ban: Ban | None
    # When each session that has not been ended began.
    sessions: tuple[int, ...]


class Registry:
    def __init__(self, database: Database, revocations: Revocations) -> None:
        self._database = database
        self._clock = database.clock
        self._revocations = revocations

    async def lock(self, connection: AsyncConnection, player: str) -> Any:
        """A player's row, locked until the commit. A guest who has none is given one."""
        row = insert(players).values(id=player, created_at=self._clock.now())
        locking = row.on_conflict_do_update(index_elements=[players.c.id], set_={"id": player})
        return (await connection.execute(locking.returning(players))).one()

    async def find(self, connection: AsyncConnection, player: str) -> PlayerRecord | None:
        """None for an ordinary guest."""
        return (await self.find_all(connection, [player])).get(player)

    async def find_all(self, connection: AsyncConnection, ids: Iterable[str]) -> dict[str, PlayerRecord]:
        return {record.id: record for record in await self._records(connection, players.c.id.in_(ids))}

    async def search(self, connection: AsyncConnection, text: str, limit: int) -> list[PlayerRecord]:
        """Those with this id or external id, or with it in their username or name. The newest come first."""
        matches = or_(
            players.c.id == text,
            players.c.external_id == text,
            players.c.name.icontains(text, autoescape=True),
            accounts.c.folded_username.contains(fold_username(text), autoescape=True),
        )
        return await self._records(connection, matches, limit)

    async def ban(self, connection: AsyncConnection, player: str, reason: str, until: int | None) -> None:
        """It takes the place of any earlier ban. The player's tokens work again when it ends."""
        await self.lock(connection, player)
        await self._revocations.change(
            connection, player, ban_reason=reason, banned_at=self._clock.now(), banned_until=until
        )

    async def unban(self, connection: AsyncConnection, player: str) -> None:
        if await self.find(connection, player):
            await self.lock(connection, player)
            await self._revocations.change(connection, player, **_NO_BAN)

    async def set_moderator(self, connection: AsyncConnection, player: str, is_moderator: bool) -> None:
        """Raises NOT_FOUND unless the player has an account."""
        await self.lock(connection, player)
        record = await self.find(connection, player)
        if not (record and record.username):
            raise Refusal(Code.NOT_FOUND, "No account has that id, and only an account can be a moderator.")
        await self._revocations.change(connection, player, is_moderator=is_moderator)

    async def remove(self, connection: AsyncConnection, player: str) -> None:
        """Leaves only the id, by which every token of theirs is refused for good."""
        await self.lock(connection, player)
        await connection.execute(delete(accounts).where(accounts.c.player_id == player))
        forgotten: dict[str, Any] = {"name": None, "external_id": None, "sessions": [], **_NO_BAN}
        await self._revocations.change(
            connection,
            player,
            is_erased=True,
            is_moderator=False,
            guest_tokens_ended=True,
            ended_before=FOR_GOOD,
            **forgotten,
        )

    async def describe(self, call: rpc.Call, _expires: int) -> bytes:
        """Answers `describe_players`, leaving out the ids that are unknown."""
        async with self._database.transaction() as connection:
            records = await self.find_all(connection, call.params["ids"])
        described = [
            {
                "playerId": record.id,
                "name": record.name,
                "externalId": record.external_id,
                "banned": record.ban is not None,
                "erased": record.is_erased,
            }
            for record in records.values()
        ]
        return json.dumps({"players": described}).encode()

    async def _records(
        self, connection: AsyncConnection, condition: ColumnElement[bool], limit: int | None = None
    ) -> list[PlayerRecord]:
        both = players.outerjoin(accounts, accounts.c.player_id == players.c.id)
        query = select(players, accounts.c.username).select_from(both).where(condition)
        rows = await connection.execute(query.order_by(players.c.created_at.desc()).limit(limit))
        return [self._record(row) for row in rows]

    def _record(self, row: Any) -> PlayerRecord:
        is_banned = standing_of(row).banned_until > self._clock.now()
        return PlayerRecord(
            id=row.id,
            created_at=row.created_at,
            name=row.name,
            username=row.username,
            external_id=row.external_id,
            is_moderator=row.is_moderator,
            is_erased=row.is_erased,
            ban=Ban(row.ban_reason, row.banned_at, row.banned_until) if is_banned else None,
            sessions=tuple(row.sessions),
        )
