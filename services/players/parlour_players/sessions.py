"""Opening and ending sessions, and what their holders may ask about themselves."""

import secrets
from typing import Any

import msgspec
from sqlalchemy import case, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.database import Database
from parlour_players.registry import Registry
from parlour_players.revocations import Revocations, standing_of
from parlour_players.tables import players
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.players import Me
from parlour_protocol.standings import OpenedSession

# One more ends the oldest. This bounds what a gateway holds of one player.
MOST_SESSIONS = 100


class Sessions:
    def __init__(self, database: Database, registry: Registry, revocations: Revocations) -> None:
        self._database = database
        self._clock = database.clock
        self._registry = registry
        self._revocations = revocations

    async def open(self, connection: AsyncConnection, row: Any, end_others: bool = False) -> bytes:
        """A new session for the player whose locked row this is, as the answer to a call."""
        standing_of(row).require_no_ban(self._clock.now())
        session = self._next_id(row)
        sessions = [session] if end_others else [*row.sessions, session][-MOST_SESSIONS:]
        if end_others or len(row.sessions) >= MOST_SESSIONS:
            ended_before = max(row.ended_before, sessions[0])
            await self._revocations.change(connection, row.id, sessions=sessions, ended_before=ended_before)
        else:
            await connection.execute(update(players).where(players.c.id == row.id).values(sessions=sessions))
        player = rpc.Player(row.id, row.name, named_at=row.named_at)
        return msgspec.msgpack.encode(OpenedSession(player, session))

    async def sign_in_external(self, call: rpc.Call, _expires: int) -> bytes:
        name, now = call.params["name"], self._clock.now()
        new = insert(players).values(
            id=f"x_{secrets.token_hex(12)}",
            created_at=now,
            external_id=call.params["external_id"],
            name=name,
            named_at=now,
        )
        named_at = case((players.c.name == name, players.c.named_at), else_=now)
        found = new.on_conflict_do_update(
            index_elements=[players.c.external_id], set_={"name": name, "named_at": named_at}
        )
        async with self._database.transaction() as connection:
            return await self.open(connection, (await connection.execute(found.returning(players))).one())

    async def sign_out(self, call: rpc.Call, _expires: int) -> bytes:
        assert call.player is not None
        session = call.params["session"]
        async with self._database.transaction() as connection:
            row = await self._registry.lock(connection, call.player.id)
            # A repeat must not end the sessions that have begun since.
            if session in row.sessions or session >= row.ended_before:
                kept = [] if call.params["everywhere"] else [each for each in row.sessions if each != session]
                ended_before = max(self._next_id(row), session + 1)
                await self._revocations.change(connection, row.id, sessions=kept, ended_before=ended_before)
        return b""

    async def rename(self, call: rpc.Call, _expires: int) -> bytes:
        assert call.player is not None
        async with self._database.transaction() as connection:
            row = await self._registry.lock(connection, call.player.id)
            standing_of(row).require_good(call.params["session"], self._clock.now())
            if row.external_id is not None:
                raise Refusal(Code.FORBIDDEN, "Your name is set by the backend that signed you in.")
            renamed = {"name": call.player.name, "named_at": call.player.named_at}
            await connection.execute(update(players).where(players.c.id == row.id).values(renamed))
        return b""

    async def me(self, call: rpc.Call, _expires: int) -> bytes:
        assert call.player is not None
        async with self._database.transaction() as connection:
            record = await self._registry.find(connection, call.player.id)
        username, external_id = (record.username, record.external_id) if record else (None, None)
        return Me(
            player_id=call.player.id,
            name=(record and record.name) or call.player.name,
            kind="account" if username else "external" if external_id else "guest",
            username=username,
            external_id=external_id,
            moderator=bool(record and record.is_moderator),
        ).to_json()

    def _next_id(self, row: Any) -> int:
        """The time, unless that is not after all that this player has had."""
        return max(self._clock.now(), row.ended_before, *(session + 1 for session in row.sessions))
