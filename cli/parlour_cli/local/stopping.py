"""Hearing the signals that stop `parlour up`."""

import signal
from types import FrameType


class StopSignals:
    """The first signal is noted, and interrupts a start. Later ones must not abandon a stop half done.

    Python discards an exception that is raised inside a fork hook or a finaliser, so an interruption
    can be lost. Whatever waits must also call `check`.
    """

    def __init__(self) -> None:
        self.interrupts = True
        self._is_heard = False
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            under_nohup = stop is signal.SIGHUP and signal.getsignal(stop) is signal.SIG_IGN
            if not under_nohup:
                signal.signal(stop, self._hear)

    def check(self) -> None:
        if self._is_heard:
            raise KeyboardInterrupt

    def _hear(self, _number: int, _frame: FrameType | None) -> None:
        is_first, self._is_heard = not self._is_heard, True
        if is_first and self.interrupts:
            raise KeyboardInterrupt
