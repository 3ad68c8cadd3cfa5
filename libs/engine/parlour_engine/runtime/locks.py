"""A lock for each key."""

import asyncio
from collections import deque
from weakref import WeakValueDictionary


class KeyedLock:
    """Waiters get a key's lock in order of arrival. It is forgotten in time if nobody holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Keeps the newest alive between uses, since making one costs more than using it.
        self._newest: deque[asyncio.Lock] = deque(maxlen=1024)

    def hold(self, key: str) -> asyncio.Lock:
        if (lock := self._locks.get(key)) is None:
            lock = self._locks[key] = asyncio.Lock()
            self._newest.append(lock)
        return lock
