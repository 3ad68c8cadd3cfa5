"""Handles the signals that stop `parlour up`."""

import signal
from types import FrameType


class StopSignals:
    """Signal handlers.

    The first signal is recorded, and interrupts start-up. Later ones are ignored, so that a shutdown is never
    left half done.

    Python discards an exception that is raised inside a fork hook or a finaliser, so an interruption
    can be lost. Whatever waits must also call `check`.
    """

    def __init__(self) -> None:
        self.interrupts = True
        self._is_received = False
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            under_nohup = stop is signal.SIGHUP and signal.getsignal(stop) is signal.SIG_IGN
            if not under_nohup:
                signal.signal(stop, self._handle)

    def check(self) -> None:
        if self._is_received:
            raise KeyboardInterrupt

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        is_first, self._is_received = not self._is_received, True
        if is_first and self.interrupts:
            raise KeyboardInterrupt
