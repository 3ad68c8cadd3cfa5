"""Bringing a player's new name to the games that they are in."""

import asyncio
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from parlour_engine.core import commands
from parlour_engine.core.match import Match
from parlour_engine.runtime.commands.executor import CommandExecutor, if_game_exists
from parlour_engine.runtime.envelope import system_command
from parlour_engine.runtime.replica import Replica
from parlour_process.caller import charged_address
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal

_MOST_GAMES = 100


class Renamer:
    """A game that misses the change, as in an outage, gets the name with the player's next command."""

    def __init__(self, executor: CommandExecutor, replica: Replica) -> None:
        self._executor = executor
        self._replica = replica

    async def rename_everywhere(self, call: rpc.Call, expires: int) -> bytes:
        """In the player's most recently active unfinished games."""
        assert call.player is not None
        rows = await self._replica.index.unfinished(call.player.id, _MOST_GAMES)
        await asyncio.gather(*(self._rename(row.stream, call.player, expires) for row in rows))
        return b""

    def notice(self, match: Match[Any], player: rpc.Player) -> None:
        """After a command: rename its sender's seat, if their token has a newer name."""
        if (player.named_at or match.is_arranged) and (number := match.seat_of(player.id)) is not None:
            seat = match.seats[number]
            if seat.name != player.name and seat.named_at < player.named_at:
                self._replica.work.spawn(self._rename(match.id, player))

    async def _rename(self, game: str, player: rpc.Player, expires: int | None = None) -> None:
        decide = if_game_exists(lambda match, _now: commands.rename(match, player.id, player.name))
        envelope = system_command(self._replica.database.clock.now(), player.id, expires)
        with suppress(Refusal):
            await self._executor.execute(game, decide, replace(envelope, address=charged_address.get()))
