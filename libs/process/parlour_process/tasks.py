"""Background tasks that are neither lost to the garbage collector nor silent when they fail."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

import structlog

from parlour_protocol.errors import Code, Refusal

log = structlog.get_logger()


class Tasks:
    """A set of running tasks."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        # A task that one request starts may serve many, so it does not inherit that request's id.
        task = asyncio.create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def repeat(self, seconds: float, step: Callable[[], Awaitable[object]]) -> None:
        """Run `step` now and after each pause. A step that fails is logged, and tried again."""

        async def loop() -> None:
            # A step may swallow this task's cancellation, or raise that of something which it awaited.
            while not task.cancelling():
                try:
                    await step()
                except (Exception, asyncio.CancelledError) as error:
                    if not task.cancelling():
                        _report(error)
                if not task.cancelling():
                    await asyncio.sleep(seconds)

        task = self.spawn(loop())

    async def finish(self, timeout: float = 0) -> None:
        """Give the tasks some time to end, then cancel those that are left."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                # A task may spawn another as it ends, as a reply spawns its sending.
                while self._running:
                    await asyncio.wait(self._running)
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running, timeout=1)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # An outage is logged once, where it is noticed, and not by each task that runs into it.
    if not (isinstance(error, Refusal) and error.code is Code.UNAVAILABLE):
        log.error("background task failed", exc_info=error)
