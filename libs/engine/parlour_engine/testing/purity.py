"""Noticing rules that read the real clock or draw randomness of their own."""

import gc
import os
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from types import FrameType
from typing import Any

_CLOCKS = [
    getattr(time, name + unit) for name in ("time", "monotonic", "perf_counter") for unit in ("", "_ns")
]
_SHARED_GENERATOR = random.random.__self__  # type: ignore[attr-defined]
_STANDARD_LIBRARY = ("random", "secrets", "uuid", "datetime")


@contextmanager
def forbidding_clock_and_chance() -> Iterator[None]:
    """Fails if the block calls either. A profiler sees the call however the function was imported."""
    found: list[str] = []

    def watch(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and (what := _forbidden(function)):
            while frame.f_back and frame.f_globals.get("__name__") in _STANDARD_LIBRARY:
                frame = frame.f_back
            found.append(f"{frame.f_code.co_filename}, line {frame.f_lineno}, uses {what}.")

    # A collection would run other code's callbacks and finalisers, which may read the clock.
    previous, was_collecting = sys.getprofile(), gc.isenabled()
    gc.disable()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(previous)
        if was_collecting:
            gc.enable()
    if found:
        raise AssertionError(found[0])


def _forbidden(function: Any) -> str | None:
    owner = getattr(function, "__self__", None)
    is_now = (
        isinstance(owner, type) and issubclass(owner, date) and function.__name__.endswith(("now", "today"))
    )
    if is_now or (owner is time and function in _CLOCKS):
        return "the real clock. Use `context.now`, or the `at` that `evolve` is given"
    if owner is _SHARED_GENERATOR or function is os.urandom:
        return (
            "randomness that no replay can repeat. Use `context.chance`, or the `random` that `bot` is given"
        )
    return None
