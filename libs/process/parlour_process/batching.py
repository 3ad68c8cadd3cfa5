"""Batching: what is ready in one turn of the event loop goes in one NATS message."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from parlour_process.tasks import Tasks

T = TypeVar("T")


class Batcher(Generic[T]):
    """Sends each destination's items together, in the loop's next turn. It never waits for more to arrive."""

    def __init__(self, send: Callable[[str, list[T]], Awaitable[None]], tasks: Tasks) -> None:
        self._send = send
        self._tasks = tasks
        self._waiting: dict[str, list[T]] = {}

    def add(self, destination: str, item: T) -> None:
        if not self._waiting:
            self._tasks.spawn(self._flush())
        self._waiting.setdefault(destination, []).append(item)

    async def _flush(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for destination, items in waiting.items():
            await self._send(destination, items)
