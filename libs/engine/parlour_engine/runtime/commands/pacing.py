"""Slowing down the bots that nobody waits for, so that they cost people's moves nothing."""

import time
from typing import Any

from cachetools import TTLCache

from parlour_engine.core import clocks
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.timers import WakeTimers
from parlour_engine.runtime.messaging.watched_games import WatchedGames
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.token_buckets import TokenBuckets
from parlour_process.clock import Clock

# For this long after a person's command or read, a game counts as attended with no subscriber.
_ATTENDED_MS = 3_000
# In an unattended game, a bot waits this share of the time since a person last acted, within these bounds.
_IDLE_SHARE = 0.1
_LEAST_PAUSE_MS, _MOST_PAUSE_MS = 1_000, 3_600_000
_BURST_SECONDS = 10


class BotPacer:
    """A bot moves on time while its game is attended and its player has moves left in their allowance.

    All other bots take turns in one slow lane, and the unattended ones wait longer and longer.
    """

    def __init__(
        self,
        rules: Rules[Any, Any],
        settings: ServiceSettings,
        clock: Clock,
        timers: WakeTimers,
        watched_games: WatchedGames,
    ) -> None:
        self._rules = rules
        self._clock = clock
        self._timers = timers
        self._watched_games = watched_games
        self._is_on = settings.rate_limit == "on"
        self._allowances = TokenBuckets(settings.player_bot_moves * _BURST_SECONDS, _BURST_SECONDS)
        self._turn_seconds = 1 / settings.spare_bot_moves
        self._lane_free_at = 0.0
        self._read_lately: TTLCache[str, bool] = TTLCache(100_000, _ATTENDED_MS / 1000)

    def wake_at(self, match: Match[Any], due_at: int) -> int:
        """When to take the step that a commit has left due at this time."""
        if not (self._is_on and self._waits_for_bots_alone(match)):
            return due_at
        idle = match.last_activity_at - match.attended_at
        if idle > _ATTENDED_MS and not (
            match.id in self._read_lately or self._watched_games.includes(match.id)
        ):
            pause = min(max(round(idle * _IDLE_SHARE), _LEAST_PAUSE_MS), _MOST_PAUSE_MS)
            return max(due_at, self._turn_in_lane() + pause)
        player = next((seat.player for seat in match.people.values()), None)
        if player is None or self._allowances.wait(player, 1):
            return max(due_at, self._turn_in_lane())
        self._allowances.take(player, 1)
        return due_at

    def attend(self, match: Match[Any]) -> None:
        """Someone is looking at the game, so a bot that was put off for want of that may move."""
        if self._is_on and match.settings.seating.most > 1 and match.id not in self._read_lately:
            self._read_lately[match.id] = True
            if (
                self._clock.now() - match.moved_at > match.settings.bot_delay_ms
                and self._waits_for_bots_alone(match)
            ):
                self._timers.set(match.id, self._turn_in_lane())

    def _waits_for_bots_alone(self, match: Match[Any]) -> bool:
        """A game's own timer is never put off."""
        return {due.what for due in clocks.schedule(self._rules, match) if not due.costs_a_player} == {"bot"}

    def _turn_in_lane(self) -> int:
        now = time.monotonic()
        self._lane_free_at = max(now, self._lane_free_at) + self._turn_seconds
        return self._clock.now() + round((self._lane_free_at - now) * 1000)
