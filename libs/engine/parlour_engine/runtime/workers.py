"""Long computations, in a process of their own, so that they hold up no move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from importlib import import_module
from typing import Any, TypeVar, TypeVarTuple

from cachetools import TTLCache

from parlour_engine.runtime.repository import expired
from parlour_engine.runtime.turns import Turns
from parlour_process.clock import Clock
from parlour_protocol.errors import Code, Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_MOST_FOR_ONE = 4
_MOST_IN_ALL = 64
_NICENESS = 10


class Workers:
    """The queue is bounded, for each caller and for all, and what nobody waits for any more is skipped."""

    def __init__(self, processes: int, clock: Clock) -> None:
        self._processes = processes
        self._clock = clock
        self._pool: ProcessPoolExecutor | None = None
        self._idle = asyncio.Semaphore(processes)
        self._jobs: Counter[str] = Counter()
        # A caller has one job in the common queue at a time, so nobody waits behind all of another's.
        self._turns = Turns()
        self._shared: TTLCache[Hashable, asyncio.Task[Any]] = TTLCache(maxsize=2 * _MOST_IN_ALL, ttl=10)

    def warm(self, *modules: str) -> None:
        """Start a process and load these into it, so that the first job need not wait for that."""
        self._started().submit(_load, modules)

    async def run(
        self, caller: str, expires: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """`job` must be a module's own function, and must bound its own work."""
        if self._jobs[caller] >= _MOST_FOR_ONE:
            raise Refusal(
                Code.RATE_LIMITED, "Wait until what you have already asked for has been worked out."
            )
        if self._jobs.total() >= _MOST_IN_ALL:
            raise Refusal(Code.UNAVAILABLE, "The service has too much to work out just now.")
        self._jobs[caller] += 1
        try:
            async with self._turns.of(caller), self._idle:
                if self._clock.now() > expires:
                    raise expired()
                return await self._run(job, *arguments)
        finally:
            self._jobs -= Counter([caller])

    async def share(
        self, key: Hashable, caller: str, expires: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """As `run`, but calls with one key share one job, so a retry finds what its first attempt began."""
        task = self._shared.get(key)
        if task is None:
            task = self._shared[key] = asyncio.create_task(self.run(caller, expires, job, *arguments))
        try:
            result: T = await task
        except Refusal:
            self._shared.pop(key, None)
            raise
        return result

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        pool = self._started()
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise Refusal(Code.UNAVAILABLE, "A worker process was lost.") from None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # One thread each, or NumPy would take the cores that moves need.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._processes, context, initializer=_begin_work)
        return self._pool


def _load(modules: Iterable[str]) -> None:
    for module in modules:
        import_module(module)


def _begin_work() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
