"""Which games have a subscriber on some gateway. No update is made for the others."""

import time

from parlour_engine.runtime.contact import Contact

# Gateways name their games every two seconds, and a new one at once.
_HEARD_ALL_SECONDS = 3
_KEPT_SECONDS = 6


class Audience:
    """If it is ever wrong, a subscriber waits for its gateway's next check of versions, and loses nothing."""

    def __init__(self, contact: Contact) -> None:
        self._contact = contact
        self._recent: set[str] = set()
        self._older: set[str] = set()
        self._turned_at = time.monotonic()

    def heard(self, games: str) -> None:
        if (now := time.monotonic()) - self._turned_at > _KEPT_SECONDS:
            self._older, self._recent, self._turned_at = self._recent, set(), now
        self._recent.update(games.split())

    def may_watch(self, game: str) -> bool:
        return (
            game in self._recent
            or game in self._older
            or self._contact.seconds_unbroken() < _HEARD_ALL_SECONDS
        )
