"""Standard error, written by a thread, so that a full disk or an unread pipe stops nothing."""

import atexit
import io
import os
import sys
import threading
from collections import deque
from collections.abc import Callable

_MOST_WAITING_CHARACTERS = 4_000_000
_EXIT_SECONDS = 1


class LogStream(io.TextIOBase):
    """`write` never blocks or raises. Lines that cannot be written are dropped, and counted to `on_loss`."""

    def __init__(self, descriptor: int, on_loss: Callable[[int], object]) -> None:
        self._descriptor = descriptor
        self._on_loss = on_loss
        self._waiting: deque[str] = deque()
        # Of those that wait, and those that are being written.
        self._characters = 0
        self._changed = threading.Condition()
        self._is_mid_line = False
        threading.Thread(target=self._write_for_ever, name="log", daemon=True).start()

    def fileno(self) -> int:
        return self._descriptor

    def write(self, text: str) -> int:
        with self._changed:
            if self._characters > _MOST_WAITING_CHARACTERS:
                self._on_loss(text.count("\n"))
            elif text:
                self._waiting.append(text)
                self._characters += len(text)
                self._changed.notify_all()
        return len(text)

    def drain(self, timeout: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._characters, timeout)

    def _write_for_ever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                text = "".join(self._waiting)
                self._waiting.clear()
            self._write_out(text.encode(errors="backslashreplace"))
            with self._changed:
                self._characters -= len(text)
                self._changed.notify_all()

    def _write_out(self, data: bytes) -> None:
        try:
            if self._is_mid_line:  # End the line that a full disk cut short, or it would spoil the next.
                os.write(self._descriptor, b"\n")
            while data:
                written = os.write(self._descriptor, data)
                data = data[written:]
                self._is_mid_line = bool(data)
        except OSError:
            self._on_loss(data.count(b"\n"))


def replace_stderr(on_loss: Callable[[int], object] = lambda _lines: None) -> None:
    """Warnings and libraries' tracebacks go to `sys.stderr` too, so it is replaced for the whole process."""
    sys.stderr = stream = LogStream(2, on_loss)
    atexit.register(stream.drain, _EXIT_SECONDS)
