"""Noticing that a player who polls a quick match over HTTP is still waiting for it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from parlour_engine.core import commands, quick_match
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.executor import CommandExecutor, if_game_exists
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.envelope import system_command
from parlour_engine.runtime.replica import Replica
from parlour_protocol.errors import Refusal
from parlour_protocol.games import Join
from parlour_protocol.rpc import Player


class CheckIns:
    def __init__(self, rules: Rules[Any, Any], executor: CommandExecutor, replica: Replica) -> None:
        self._rules = rules
        self._executor = executor
        self._replica = replica
        self._clock = replica.database.clock

    def after_read(self, match: Match[Any], player: str | None) -> None:
        if player and self._is_due(match, player, self._clock.now()):
            self._replica.work.spawn(self._check_in(match.id, player))

    def _is_due(self, match: Match[Any], player: str, now: int) -> bool:
        seat = match.seat_of(player) if match.is_matching else None
        return seat is not None and quick_match.needs_check_in(match, match.seats[seat], now)

    async def _check_in(self, game: str, player: str) -> None:
        """A seated player's JOIN records that they are there, and does nothing else."""

        def join(match: Match[Any], now: int) -> Sequence[Event]:
            if not self._is_due(match, player, now):
                return ()
            return commands.decide(self._rules, match, Player(player, ""), Join(), fresh_inputs(now))

        with suppress(Refusal):
            envelope = system_command(self._clock.now(), player)
            await self._executor.execute(game, if_game_exists(join), envelope)
