"""Hashing passwords, off the event loop and in bounded memory."""

import asyncio
import hashlib
import os
import sys
import threading
import time
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from parlour_players.settings import PlayersSettings
from parlour_process.clock import Clock
from parlour_process.metrics import DROPPED
from parlour_protocol.errors import Code, Refusal

T = TypeVar("T")

# For each thread: under two seconds of its work, if the passwords are right.
_MOST_WAITING = 64
# No hash begins when its request has less time left than this.
_MARGIN_MS = 1_000
_NICENESS = 10
# After a wrong password, hashing rests for this many times what that cost. A priority alone is not enough,
# as it counts for nothing against another container's processes.
_REST = 3
# A recovery code has no 0, 1 or 8, so each of those is a letter that was misread.
_AS_TYPED = str.maketrans("018", "OIB", "- \t\r\n")


class Passwords:
    def __init__(self, settings: PlayersSettings, clock: Clock) -> None:
        self._hasher = PasswordHasher(settings.password_passes, settings.password_memory_kib, parallelism=1)
        self._threads = ThreadPoolExecutor(settings.password_threads, "passwords", _give_way_to_games)
        self._most_waiting = _MOST_WAITING * settings.password_threads
        self._waiting = 0
        self._rests_until = 0.0
        self._clock = clock

    async def hash(self, password: str, expires: int) -> str:
        return await self._run(lambda: self._hasher.hash(_normal(password)), expires)

    async def matches(self, stored: str | None, password: str, expires: int) -> bool:
        """With nothing stored it takes as long, so that the time does not show whether an account exists."""
        return await self._run(lambda: self._check(stored, _normal(password)), expires)

    def is_outdated(self, stored: str) -> bool:
        return self._hasher.check_needs_rehash(stored)

    def require_room(self) -> None:
        if self._waiting >= self._most_waiting:
            raise _too_many()

    def _check(self, stored: str | None, password: str) -> bool:
        began = time.thread_time()
        if stored is None:
            self._hasher.hash(password)
        else:
            with suppress(VerifyMismatchError):
                return self._hasher.verify(stored, password)
        self._rests_until = time.monotonic() + _REST * (time.thread_time() - began)
        return False

    async def _run(self, work: Callable[[], T], expires: int) -> T:
        def unless_late() -> T:
            time.sleep(max(0, self._rests_until - time.monotonic()))
            if self._clock.now() > expires - _MARGIN_MS:
                raise _too_many()
            return work()

        self.require_room()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, unless_late)
        finally:
            self._waiting -= 1


def recovery_hash(code: str) -> str:
    """A code is too random to be guessed, so it needs no slow hash. Case, spaces and hyphens are ignored."""
    return hashlib.sha256(code.upper().translate(_AS_TYPED).encode()).hexdigest()


def _too_many() -> Refusal:
    DROPPED.labels("password_queue").inc()
    return Refusal(Code.RATE_LIMITED, "Too many passwords are being checked just now.", retry_after=2)


def _normal(password: str) -> str:
    """Keyboards spell one accented letter in different ways."""
    return unicodedata.normalize("NFKC", password)


def _give_way_to_games() -> None:
    # Elsewhere a priority is the whole process's.
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS)
