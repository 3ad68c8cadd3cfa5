"""Which games have a subscriber on some gateway, and which a spectator. Views are rendered for no others."""

import time
from typing import Any

from cachetools import LRUCache

from parlour_engine.core.match import Match
from parlour_engine.runtime.messaging.connectivity import Connectivity

# Gateways list their games every two seconds, and a new one at once.
_HEARD_ALL_SECONDS = 3
_KEPT_SECONDS = 6
# Nothing says when spectators leave, so they are assumed to stay for this many events. Any who are still
# there then find no view of theirs in an update and ask for it, which shows that they are there.
_SPECTATED_EVENTS = 1_000
_SPECTATED_GAMES = 50_000


class WatchedGames:
    """The games that gateways have listed lately.

    If one is missed, its gateway's version check catches up.
    """

    def __init__(self, connectivity: Connectivity) -> None:
        self._connectivity = connectivity
        self._recent: set[str] = set()
        self._older: set[str] = set()
        self._rotated_at = time.monotonic()
        # By game: the latest viewer with no seat, and the version until which they are assumed to stay.
        self._spectators: LRUCache[str, tuple[str, int]] = LRUCache(_SPECTATED_GAMES)

    def heard(self, games: str) -> None:
        """Takes ids with spaces between."""
        if (now := time.monotonic()) - self._rotated_at > _KEPT_SECONDS:
            self._older, self._recent, self._rotated_at = self._recent, set(), now
        self._recent.update(games.split())

    def heard_viewer(self, match: Match[Any], player: str) -> None:
        """This player has just asked for the game's updates."""
        if match.seat_of(player) is None:
            self._spectators[match.id] = player, match.version + _SPECTATED_EVENTS

    def has_spectators(self, match: Match[Any]) -> bool:
        player, until = self._spectators.get(match.id, ("", 0))
        return match.version <= until and match.seat_of(player) is None

    def includes(self, game: str) -> bool:
        return game in self._recent or game in self._older

    def may_include(self, game: str) -> bool:
        """Just after a start or an outage, before every gateway has been heard, any game may be watched."""
        return self.includes(game) or self._connectivity.seconds_unbroken() < _HEARD_ALL_SECONDS
