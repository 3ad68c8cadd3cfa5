"""Postgres's clock, as seen from another machine."""

import time

# A reading is off by up to half its round trip, so a slow one says little.
_SLOWEST_USEFUL_MS = 200
# Smaller differences are noise, and following them would make time jitter.
_TOLERANCE_MS = 100


def local_ms() -> int:
    return time.time_ns() // 1_000_000


class Clock:
    """The local clock, corrected to Postgres's.

    Every process judges expiries and deadlines by this one time.
    """

    def __init__(self) -> None:
        self._offset = 0

    def now(self) -> int:
        """Epoch milliseconds."""
        return local_ms() + self._offset

    def observe(self, reading: int, asked_at: int) -> None:
        """Take in a reading that has just arrived, and was asked for at local time `asked_at`."""
        arrived = local_ms()
        offset = reading - (asked_at + arrived) // 2
        if arrived - asked_at <= _SLOWEST_USEFUL_MS and abs(offset - self._offset) > _TOLERANCE_MS:
            self._offset = offset
