"""Firing what falls due. Any replica may try: the version check lets only one succeed."""

# Or the annotations of the inner functions would be evaluated for every command.
from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import structlog
from cachetools import TTLCache

from parlour_engine.core import presence, ticks
from parlour_engine.core.events import Event
from parlour_engine.core.model import Entry
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table
from parlour_engine.runtime.moments import moment, unkeyed
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.repository import Repository
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.ids import no_such_game

log = structlog.get_logger()

_SWEEP_SECONDS = 0.25
_SWEEP_LIMIT = 500
# The replica that made the last move has a timer for the next. The others give it this long to fire.
_HEAD_START_MS = 250
# Further off than this, a step is left to the sweep.
_TIMER_REACH_MS = 5_000


class Deadlines:
    def __init__(self, rules: Rules[Any, Any], games: Repository[Table[Any]], replica: Replica) -> None:
        self._rules = rules
        self._games = games
        self._replica = replica
        self._clock = replica.database.clock
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._firing: set[str] = set()
        # A game whose rules fail is left alone for a while, so that it cannot crowd out the others.
        self._failing: TTLCache[str, bool] = TTLCache(maxsize=10_000, ttl=10)

    def start(self) -> None:
        self._replica.background.repeat(_SWEEP_SECONDS, self._sweep)
        self._replica.background.repeat(self._replica.settings.gateway_lost_seconds / 5, self._sweep_gateways)

    def expect(self, game: str, entry: Entry) -> None:
        """Bots and animations want better timing than the sweep gives."""
        if timer := self._timers.pop(game, None):
            timer.cancel()
        if entry.wake_at is not None and (wait := entry.wake_at - self._clock.now()) < _TIMER_REACH_MS:
            loop = asyncio.get_running_loop()
            self._timers[game] = loop.call_later(max(0, wait + 2) / 1000, self._on_timer, game)

    @property
    def is_holding(self) -> bool:
        return self._replica.contact.seconds_unbroken() <= self._replica.settings.hold_seconds

    def _on_timer(self, game: str) -> None:
        del self._timers[game]
        if not self._replica.is_stopping:
            self._replica.work.spawn(self._fire(game, self._tick))

    async def _sweep(self) -> None:
        now = self._clock.now()
        limit = _SWEEP_LIMIT + len(self._failing)
        for game in await self._replica.directory.due(
            now - _HEAD_START_MS, 0 if self.is_holding else now, limit
        ):
            if game not in self._firing and game not in self._failing and len(self._firing) < _SWEEP_LIMIT:
                self._firing.add(game)
                self._replica.work.spawn(self._fire(game, self._tick))

    async def _sweep_gateways(self) -> None:
        patience = self._replica.settings.gateway_lost_seconds
        contact = self._replica.contact
        alive = contact.gateways_heard_within(patience)
        if contact.seconds_unbroken() < patience:
            return

        def drop(table: Table[Any], _now: int) -> list[Event]:
            return presence.drop_dead_gateways(table, contact.gateways_heard_within(patience))

        while games := await self._replica.directory.attended_elsewhere(alive, _SWEEP_LIMIT):
            if not any(await asyncio.gather(*(self._fire(game, drop) for game in games))):
                break

    def _tick(self, table: Table[Any], now: int) -> list[Event]:
        return ticks.tick(self._rules, table, moment(now), self.is_holding)

    async def _fire(self, game: str, step: Callable[[Table[Any], int], Sequence[Event]]) -> bool:
        def decide(table: Table[Any] | None, now: int) -> Sequence[Event]:
            if table is None:
                raise no_such_game()
            return step(table, now)

        try:
            return bool((await self._games.execute(game, unkeyed(self._clock.now()), decide)).records)
        except Exception as error:
            if not (isinstance(error, Refusal) and error.code is Code.UNAVAILABLE):
                self._failing[game] = True
                log.exception("a deadline could not be fired", game=game)
            return False
        finally:
            self._firing.discard(game)
