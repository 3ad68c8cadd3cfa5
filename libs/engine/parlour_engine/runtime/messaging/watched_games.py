"""Which games have a subscriber on some gateway. No update is rendered for the others."""

import time

from parlour_engine.runtime.messaging.connectivity import Connectivity

# Gateways list their games every two seconds, and a new one at once.
_HEARD_ALL_SECONDS = 3
_KEPT_SECONDS = 6


class WatchedGames:
    """The games that gateways have listed lately.

    If one is missed, its gateway's version check catches up.
    """

    def __init__(self, connectivity: Connectivity) -> None:
        self._connectivity = connectivity
        self._recent: set[str] = set()
        self._older: set[str] = set()
        self._rotated_at = time.monotonic()

    def heard(self, games: str) -> None:
        """Takes ids with spaces between."""
        if (now := time.monotonic()) - self._rotated_at > _KEPT_SECONDS:
            self._older, self._recent, self._rotated_at = self._recent, set(), now
        self._recent.update(games.split())

    def includes(self, game: str) -> bool:
        return game in self._recent or game in self._older

    def may_include(self, game: str) -> bool:
        """Just after a start or an outage, before every gateway has been heard, any game may be watched."""
        return self.includes(game) or self._connectivity.seconds_unbroken() < _HEARD_ALL_SECONDS
