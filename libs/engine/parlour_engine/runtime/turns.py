"""Taking turns by name, in order of arrival."""

import asyncio
from collections import deque


class Turns:
    """A lock for each name, which costs nothing while that name is idle."""

    def __init__(self) -> None:
        self._queues: dict[str, deque[asyncio.Future[None]]] = {}

    def of(self, name: str) -> "_Turn":
        return _Turn(self._queues, name)


class _Turn:
    def __init__(self, queues: dict[str, deque[asyncio.Future[None]]], name: str) -> None:
        self._queues = queues
        self._name = name

    async def __aenter__(self) -> None:
        queue = self._queues.get(self._name)
        if queue is None:
            self._queues[self._name] = deque()
            return
        turn = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_on()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._pass_on()

    def _pass_on(self) -> None:
        queue = self._queues[self._name]
        while queue:
            if not (turn := queue.popleft()).done():
                turn.set_result(None)
                return
        del self._queues[self._name]
