"""Recording an erasure, and saying how far it has got."""

from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players import outbox
from parlour_players.moderation.forgetting import forget
from parlour_players.moderation.sanctions import require_rank
from parlour_players.service import PlayersService
from parlour_protocol import rpc
from parlour_protocol.erasure import ERASE_PLAYER, Erasure
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.moderation_calls import Deed


async def begin(service: PlayersService, call: rpc.Call, _expires: int) -> bytes:
    """One transaction removes the account and records the calls to the games, so neither happens alone."""
    player = call.stream
    async with service.database.transaction() as connection:
        await service.registry.lock(connection, player)
        if call.body:
            await require_rank(connection, Deed.of(call))
        await service.registry.remove(connection, player)
        await forget(connection, player)
        await outbox.record(service, connection, ERASE_PLAYER, player)
        return await _progress(connection, player)


async def read(service: PlayersService, call: rpc.Call, _expires: int) -> bytes:
    async with service.database.transaction() as connection:
        found = await service.registry.find(connection, call.stream)
        if not (found and found.is_erased):
            raise Refusal(Code.NOT_FOUND, "That player has not been erased.")
        return await _progress(connection, call.stream)


async def _progress(connection: AsyncConnection, player: str) -> bytes:
    kinds = await outbox.waiting_for(connection, ERASE_PLAYER, player)
    return Erasure(player_id=player, status="running" if kinds else "finished", waiting_for=kinds).to_json()
