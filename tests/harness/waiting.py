"""Waiting on a condition rather than for a time."""

import asyncio
import inspect
import time

INTERVAL = 0.025


async def until(condition, timeout=15.0):
    """The first truthy value of `condition()`, which may be sync or async. Its exceptions pass through."""
    value = None
    limit = asyncio.timeout(timeout)
    try:
        async with limit:
            while True:
                answer = condition()
                value = await answer if inspect.isawaitable(answer) else answer
                if value:
                    return value
                await asyncio.sleep(INTERVAL)
    except TimeoutError:
        if not limit.expired():
            raise
        raise _never(condition, timeout, value) from None


def until_sync(condition, timeout=15.0):
    """As `until`, but blocking, for a sync condition."""
    give_up = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise _never(condition, timeout, value)
        time.sleep(INTERVAL)
    return value


def _never(condition, timeout, value):
    return AssertionError(
        f"{getattr(condition, '__qualname__', condition)} still {value!r} after {timeout} s"
    )
