"""Timers for the server's next step in a game, such as a bot's move."""

import asyncio

from parlour_process.clock import Clock

# A step that is further off than this is left to the sweep in `deadlines`.
_LONGEST_MS = 5_000


class WakeTimers:
    """Puts each game in `due` at its time, which is more exact than the sweep.

    The sweep finds any that is lost.
    """

    def __init__(self, clock: Clock) -> None:
        self.due: asyncio.Queue[str] = asyncio.Queue()
        self._clock = clock
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def set(self, game: str, wake_at: int | None) -> None:
        if timer := self._timers.pop(game, None):
            timer.cancel()
        if wake_at is not None and (wait := wake_at - self._clock.now()) < _LONGEST_MS:
            self._timers[game] = asyncio.get_running_loop().call_later(
                max(0, wait + 2) / 1000, self._ring, game
            )

    def _ring(self, game: str) -> None:
        del self._timers[game]
        self.due.put_nowait(game)
