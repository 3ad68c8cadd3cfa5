"""Firing deadlines, bots' moves and timers. Any replica may try: the version check lets only one succeed."""

import asyncio
from typing import Any

from parlour_engine.core import clocks, presence, ticks
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.executor import CommandExecutor, Step, if_game_exists
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.commands.timers import WakeTimers
from parlour_engine.runtime.envelope import system_command
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import is_outage
from parlour_engine.runtime.store.set_aside import StreamSetAside

SWEEP_SECONDS = 0.25
_SWEEP_LIMIT = 500
# However many steps are due, a person's move waits behind no more than these.
_AT_ONCE = 4
# The replica that made the last move has a timer for the next. The others give it this long to fire.
_HEAD_START_MS = 250


class Deadlines:
    def __init__(
        self, rules: Rules[Any, Any], executor: CommandExecutor, timers: WakeTimers, replica: Replica
    ) -> None:
        self._rules = rules
        self._executor = executor
        self._timers = timers
        self._replica = replica
        self._clock = replica.database.clock
        self._firing: set[str] = set()
        self._slots = asyncio.Semaphore(_AT_ONCE)

    @property
    def is_holding(self) -> bool:
        """Whether players' deadlines are held, because this replica has only just come out of an outage."""
        return self._replica.connectivity.seconds_unbroken() <= self._replica.settings.hold_seconds

    async def follow_timers(self) -> None:
        while True:
            self._replica.work.spawn(self._fire(await self._timers.due.get(), self._tick))

    async def sweep(self) -> None:
        """Fire whatever the index shows to be due."""
        now = self._clock.now()
        deadlines_by = 0 if self.is_holding else now
        for game in await self._replica.index.due(now - _HEAD_START_MS, deadlines_by, _SWEEP_LIMIT):
            if game not in self._firing and len(self._firing) < _SWEEP_LIMIT:
                self._firing.add(game)
                self._replica.work.spawn(self._fire(game, self._sweep_tick))

    async def drop_lost_gateways(self) -> None:
        """Record as dropped the players whose gateway has stopped sending heartbeats."""
        timeout = self._replica.settings.gateway_lost_seconds
        connectivity = self._replica.connectivity
        alive = connectivity.gateways_heard_within(timeout)
        if connectivity.seconds_unbroken() < timeout:
            return

        def drop(match: Match[Any], _now: int) -> list[Event]:
            return presence.drop_dead_gateways(match, connectivity.gateways_heard_within(timeout))

        while games := await self._replica.index.connected_elsewhere(alive, _SWEEP_LIMIT):
            if not any(await asyncio.gather(*(self._fire(game, drop) for game in games))):
                break

    def rehearse(self, match: Match[Any]) -> None:
        """Raises if the step that is due would fail."""
        self._tick(match, self._clock.now())

    def _tick(self, match: Match[Any], now: int) -> list[Event]:
        return ticks.tick(self._rules, match, fresh_inputs(now), self.is_holding)

    def _sweep_tick(self, match: Match[Any], now: int) -> list[Event]:
        """If the index is wrong that something is due, it is corrected, or every sweep would come back."""
        if not (events := self._tick(match, now)):
            dues = (due.at for due in clocks.schedule(self._rules, match) if due.costs_a_player)
            if (wait := min(dues, default=now) - now) > 0:
                postponing = self._replica.index.postpone(match.id, match.version, self._clock.now() + wait)
                self._replica.work.spawn(postponing)
        return events

    async def _fire(self, game: str, step: Step) -> bool:
        """Whether the step made any event."""
        decide = if_game_exists(step)
        try:
            async with self._slots:
                change = await self._executor.execute(game, decide, system_command(self._clock.now()))
            return bool(change.records)
        except Exception as error:
            if not (is_outage(error) or isinstance(error, StreamSetAside)):
                await self._replica.set_aside.add(game, error)
            return False
        finally:
            self._firing.discard(game)
