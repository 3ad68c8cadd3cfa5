"""Long computations, in a process of their own, so that they hold up no move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from operator import countOf
from typing import Any, TypeVar, TypeVarTuple

from cachetools import TTLCache

from parlour_engine.runtime.locks import KeyedLock
from parlour_process.clock import Clock
from parlour_process.rpc_server import expired
from parlour_protocol.errors import Code, Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_MOST_FOR_ONE = 4
_MOST_IN_ALL = 64
_NICENESS = 10


class Workers:
    """A pool of low-priority processes.

    Its queue is bounded for each caller and in all, and skips expired jobs.
    """

    def __init__(self, processes: int, clock: Clock) -> None:
        self._processes = processes
        self._clock = clock
        self._pool: ProcessPoolExecutor | None = None
        self._idle = asyncio.Semaphore(processes)
        self._queued: dict[asyncio.Task[Any], str] = {}
        # A caller has one job in the common queue at a time, so nobody waits behind all of another's.
        self._callers = KeyedLock()
        self._shared: TTLCache[Hashable, asyncio.Task[Any]] = TTLCache(maxsize=2 * _MOST_IN_ALL, ttl=10)

    def warm(self, *modules: str) -> None:
        """Start a process and load these into it, so that the first job need not wait for that."""
        self._started().submit(_load, modules)

    async def run(
        self, caller: str, expires: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """`job` must be a top-level function, and must bound its own work."""
        return await asyncio.shield(self._queue(caller, expires, job, *arguments))

    async def share(
        self, key: Hashable, caller: str, expires: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """As `run`, but calls with one key share one job, so a retry finds what its first attempt began."""
        task = self._shared.get(key)
        if task is None:
            task = self._shared[key] = self._queue(caller, expires, job, *arguments)
            task.add_done_callback(partial(self._forget_failure, key))
        result: T = await asyncio.shield(task)
        return result

    def close(self) -> None:
        for task in self._queued:
            task.cancel()
        self._drop_pool()

    def _queue(
        self, caller: str, expires: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> asyncio.Task[T]:
        """The job keeps its place in the limits even if its caller gives up, as the process works on."""
        if countOf(self._queued.values(), caller) >= _MOST_FOR_ONE:
            raise Refusal(Code.RATE_LIMITED, "Wait until what you have asked for has been worked out.", 1)
        if len(self._queued) >= _MOST_IN_ALL:
            raise Refusal(Code.UNAVAILABLE, "The service has too much to work out just now.")
        task = asyncio.create_task(self._run(caller, expires, job, *arguments))
        self._queued[task] = caller
        task.add_done_callback(self._queued.pop)
        return task

    def _forget_failure(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception():
            self._shared.pop(key, None)

    async def _run(
        self, caller: str, expires: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        async with self._callers.hold(caller), self._idle:
            # Twice, since the process may have died long before this job, and jobs have no effects.
            for _ in range(2):
                if self._clock.now() > expires:
                    raise expired()
                pool = self._started()
                try:
                    return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
                except BrokenExecutor:
                    if self._pool is pool:
                        self._drop_pool()
        raise Refusal(Code.UNAVAILABLE, "A worker process was lost.")

    def _drop_pool(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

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
