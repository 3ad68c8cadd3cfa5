"""Bans, and who is a moderator. Each call's body is a `Deed` that is in the audit log already."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players import outbox
from parlour_players.moderation.forgetting import erased_among
from parlour_players.moderation.searching import found_player
from parlour_players.service import PlayersService
from parlour_players.tables import players
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.moderation import ADMIN, FoundPlayer
from parlour_protocol.moderation_calls import Deed


async def require_rank(connection: AsyncConnection, deed: Deed) -> None:
    """Only the admin acts on a moderator. The row stays locked, so they cannot become one meanwhile."""
    is_moderator = select(players.c.is_moderator).where(players.c.id == deed.player).with_for_update()
    if deed.actor != ADMIN and await connection.scalar(is_moderator):
        raise Refusal(Code.FORBIDDEN, "That player is a moderator, so this needs the admin token.")


async def ban(service: PlayersService, call: rpc.Call) -> FoundPlayer:
    deed, player, registry = Deed.of(call), call.stream, service.registry
    async with service.database.transaction() as connection:
        erased = await erased_among(connection, registry, deed.actor, player)
        if player in erased:
            raise Refusal(Code.NOT_FOUND, "That player has been erased.")
        await require_rank(connection, deed)
        await registry.ban(connection, player, "" if erased else deed.reason, deed.until)
        await outbox.record(service, connection, "hide_scores", player, hidden=True, until=deed.until)
        return found_player(player, await registry.find(connection, player))


async def unban(service: PlayersService, call: rpc.Call) -> None:
    player = call.stream
    async with service.database.transaction() as connection:
        if player in await erased_among(connection, service.registry, player):
            raise Refusal(Code.NOT_FOUND, "That player has been erased.")
        await require_rank(connection, Deed.of(call))
        await service.registry.unban(connection, player)
        await outbox.record(service, connection, "hide_scores", player, hidden=False, until=None)


async def set_moderator(service: PlayersService, call: rpc.Call) -> None:
    is_moderator = Deed.of(call).action == "make_moderator"
    async with service.database.transaction() as connection:
        await service.registry.set_moderator(connection, call.stream, is_moderator)
