"""What one caller may store and keep running. New guests are free, so each quota has one for the address.

Each replica counts for itself, in memory.
"""

import math
from collections.abc import Hashable

from cachetools import LRUCache

from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.store.appender import AppendRequest
from parlour_engine.runtime.store.stream_index import StreamIndex
from parlour_engine.runtime.token_buckets import TokenBuckets
from parlour_process.metrics import DROPPED
from parlour_protocol.errors import Code, Refusal

_HOUR = 3_600
# About what an event's row and its index entries take, besides its data.
_ROW_BYTES = 300
# An ordinary move is smaller, so a neighbour who uses up an address's bulk stops no game in play.
_BULK_BYTES = 8_192
_MOST_CALLERS = 100_000
# A guess at when some game will have ended, for Retry-After.
_GAME_SECONDS = 300


class StorageQuota:
    """Bytes an hour. A new stream or a large command is bulk, which has the tighter quotas."""

    def __init__(self, settings: ServiceSettings) -> None:
        self._is_on = settings.rate_limit == "on"
        self._all = TokenBuckets(settings.address_bytes, _HOUR)
        self._address_bulk = TokenBuckets(settings.address_bulk_bytes, _HOUR)
        self._player_bulk = TokenBuckets(settings.player_bulk_bytes, _HOUR)

    def charge(self, envelope: CommandEnvelope, request: AppendRequest) -> None:
        """Raises RATE_LIMITED, and then charges nothing."""
        if not (self._is_on and envelope.address):
            return
        size = sum(_ROW_BYTES + len(data) for _, _, data in request.events)
        quotas: list[tuple[TokenBuckets, Hashable, str]] = [
            (self._all, envelope.address, "an address may store {}")
        ]
        if request.expected == 0 or size > _BULK_BYTES:
            what = "may store {} of new games, boards and large changes"
            quotas += [
                # With the address, since all who have no token may share one actor.
                (self._player_bulk, (envelope.actor, envelope.address), f"a player {what}"),
                (self._address_bulk, envelope.address, f"an address {what}"),
            ]
        for buckets, key, rule in quotas:
            if wait := buckets.wait(key, size):
                raise _refusal(
                    f"Too much stored: {rule.format(f'{buckets.size / 2**20:.3g} MiB')} in an hour.", wait
                )
        for buckets, key, _ in quotas:
            buckets.take(key, size)


class GameQuota:
    """The unfinished games with several seats that a caller has opened. Leaving one frees no place."""

    def __init__(self, settings: ServiceSettings, index: StreamIndex) -> None:
        self._settings = settings
        self._index = index
        self._opened: LRUCache[str, set[str]] = LRUCache(_MOST_CALLERS)

    async def reserve(self, envelope: CommandEnvelope, game: str) -> None:
        """Raises RATE_LIMITED. Call `release` unless the game is then stored."""
        settings = self._settings
        if not (settings.rate_limit == "on" and envelope.address and envelope.actor):
            return
        for key, most, who in (
            (envelope.actor, settings.player_games, "a player"),
            (envelope.address, settings.address_games, "an address"),
        ):
            games = self._opened.setdefault(key, set())
            if len(games - {game}) >= most:
                games.difference_update(await self._index.finished(games))
            if len(games - {game}) >= most:
                rule = f"{who} may have {most} unfinished games of a kind"
                raise _refusal(f"Too many games: {rule}. End one first.", _GAME_SECONDS)
            games.add(game)

    def release(self, envelope: CommandEnvelope, game: str) -> None:
        for key in (envelope.actor, envelope.address):
            self._opened.get(key or "", set()).discard(game)


def _refusal(message: str, seconds: float) -> Refusal:
    DROPPED.labels("quota").inc()
    return Refusal(Code.RATE_LIMITED, message, math.ceil(seconds))
