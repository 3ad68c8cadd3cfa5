"""Postgres's clock, as seen from another machine."""

import time

# Smaller differences are noise, and following them would make time jitter.
_TOLERANCE_MS = 50


def local_ms() -> int:
    return time.time_ns() // 1_000_000


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class Clock:
    """The monotonic clock, plus the `offset` that makes it Postgres's. A step of the local clock is not felt.

    Every process judges expiries and deadlines by this one time.
    """

    def __init__(self) -> None:
        self.offset = (time.time_ns() - time.monotonic_ns()) // 1_000_000
        self._is_set = False

    def now(self) -> int:
        """Epoch milliseconds."""
        return monotonic_ms() + self.offset

    def observe(self, reading: int, asked_at: int) -> int:
        """Take in a reading that has just arrived, and was asked for at monotonic time `asked_at`.

        Gives the milliseconds by which Postgres's clock has stepped since an earlier reading.
        """
        # The reading was taken at some time in between, so a slow one only gives wide bounds.
        step = min(max(self.offset, reading - monotonic_ms()), reading - asked_at) - self.offset
        was_set, self._is_set = self._is_set, True
        if abs(step) <= _TOLERANCE_MS:
            return 0
        self.offset += step
        return step if was_set else 0
