"""The RPC handler for play-tests, which carries each on for a moment whenever it is asked for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from cachetools import TTLCache

from parlour_boards import jobs
from parlour_boards.repository import BoardRepository
from parlour_engine.runtime.background.workers import Workers
from parlour_engine.runtime.locks import KeyedLock
from parlour_protocol import rpc
from parlour_protocol.boards.playtests import PlaytestQuery
from parlour_protocol.errors import Code, Refusal

# These two leave a second of the gateway's 4.5 for the rest.
_SECONDS_OF_PLAY = 0.4
_MOST_SECONDS_IN_LINE = 3
_KEPT_SECONDS = 600
_KEPT_BYTES = 64 * 2**20


class PlaytestCalls:
    """Play-tests are kept in memory only. One that is lost begins again, and comes to the same end."""

    def __init__(self, boards: BoardRepository, workers: Workers) -> None:
        self._boards = boards
        self._workers = workers
        self._kept: TTLCache[tuple[int, PlaytestQuery], jobs.PlaytestSoFar] = TTLCache(
            _KEPT_BYTES, _KEPT_SECONDS, getsizeof=lambda kept: len(kept.answer) + len(kept.paused)
        )
        self._callers = KeyedLock()
        self._playing = asyncio.Lock()

    async def playtest(self, call: rpc.Call, expires: int) -> bytes:
        caller = call.params["caller"]
        design = await self._boards.get(call.params["id"], call.params["version"])
        terms = PlaytestQuery.model_validate(call.params | {"version": design.version})
        key = (design.id, terms)
        if (kept := self._kept.get(key)) and not kept.paused:
            return kept.answer
        async with self._turn(caller):
            kept = self._kept.get(key)
            if not kept or kept.paused:
                source = kept.paused if kept else design
                kept = self._kept[key] = await self._workers.run(
                    caller, expires, jobs.playtest, source, terms, _SECONDS_OF_PLAY
                )
        return kept.answer

    @asynccontextmanager
    async def _turn(self, caller: str) -> AsyncIterator[None]:
        """All play-tests share one place in the workers' queue, so other work waits for one at most.

        A caller has one place in the line for it.
        """
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_MOST_SECONDS_IN_LINE):
                    await held.enter_async_context(self._callers.hold(caller))
                    await held.enter_async_context(self._playing)
            except TimeoutError:
                message = "Too many play-tests are running. Try again, and yours will carry on."
                raise Refusal(Code.RATE_LIMITED, message, 1) from None
            yield
