"""A lock for each key."""

import asyncio
from weakref import WeakValueDictionary


class KeyedLock:
    """Waiters get a key's lock in order of arrival. It is forgotten once nobody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def hold(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
