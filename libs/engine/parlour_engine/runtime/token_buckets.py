"""A token bucket for each key."""

import time
from collections.abc import Hashable

from cachetools import LRUCache

_MOST_KEYS = 100_000


class TokenBuckets:
    """Each holds up to `size` tokens, begins full, and takes `seconds` to fill from empty."""

    def __init__(self, size: float, seconds: float) -> None:
        self.size = size
        self._rate = size / seconds
        # The monotonic time at which each will be full again.
        self._full_at: LRUCache[Hashable, float] = LRUCache(_MOST_KEYS)

    def wait(self, key: Hashable, tokens: float) -> float:
        """The seconds until it holds that many, or is full. 0 if it does now."""
        to_fill = self._full_at.get(key, 0) - time.monotonic()
        return max(0, to_fill - max(0, self.size - tokens) / self._rate)

    def take(self, key: Hashable, tokens: float) -> None:
        self._full_at[key] = max(self._full_at.get(key, 0), time.monotonic()) + tokens / self._rate
