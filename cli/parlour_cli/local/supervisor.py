"""The supervisor, which restarts any child process that exits."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from parlour_cli.errors import CommandError
from parlour_cli.local.child import POLL_SECONDS, Child
from parlour_cli.local.stopping import StopSignals

# A process that exits sooner than this after a restart is crashing, and is restarted with exponential
# backoff.
STEADY_SECONDS = 5.0
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 2.0


@dataclass
class _Supervised:
    child: Child
    started: float = -STEADY_SECONDS
    pause: float = 0.0
    restart_at: float | None = None

    def poll(self, now: float, say: Callable[[str], None]) -> None:
        self.child.rotate_log()
        if self.child.pid is not None:
            return
        if self.restart_at is None:
            crashing = now - self.started < STEADY_SECONDS
            longer = min(max(self.pause * 2, FIRST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
            self.pause = longer if crashing else 0.0
            self.restart_at = now + self.pause
            say(f"{self.child.exit_description}; restarting it")
        if now >= self.restart_at:
            self.started, self.restart_at = now, None
            try:
                self.child.start()
            except (OSError, CommandError) as error:
                say(f"Cannot restart {self.child.name} yet: {error}")


def supervise(
    children: Sequence[Child], stop: StopSignals, publish: Callable[[], None], say: Callable[[str], None]
) -> NoReturn:
    """Keep the children running until interrupted, and call `publish` whenever their pids change."""
    supervised = [_Supervised(child) for child in children]
    published = None
    while True:
        stop.check()
        for each in supervised:
            each.poll(time.monotonic(), say)
        if (pids := [child.pid for child in children]) != published:
            published = pids
            try:
                publish()
            except OSError as error:
                say(f"Cannot record the processes for `parlour status`: {error}")
        time.sleep(POLL_SECONDS)
