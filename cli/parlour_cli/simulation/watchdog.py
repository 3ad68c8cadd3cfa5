"""Stopping a bot or a rule that never returns."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour_engine.simulation.playing import Stalled

_TICKS = 10


@contextmanager
def watchdog(seconds: int) -> Iterator[Callable[[], None]]:
    """Raises Stalled in the block if the function that it gives is not called for this long. 0 is for ever.

    It counts ticks and not time, so that a run may be suspended.
    """
    ticks = 0

    def feed() -> None:
        nonlocal ticks
        ticks = 0

    def tick(*_: object) -> None:
        nonlocal ticks
        if (ticks := ticks + 1) > _TICKS:
            ticks = 0
            raise Stalled(f"one move took over {seconds} s")

    handler = signal.signal(signal.SIGALRM, tick)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds / _TICKS, seconds / _TICKS)
    try:
        yield feed
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
