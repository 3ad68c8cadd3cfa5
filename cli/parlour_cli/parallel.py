"""Work on several cores, with results in order and bounded memory.

Of the standard pools, one hangs if a worker dies, and the other if a worker is stopped in mid-answer.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from parlour_cli.errors import CommandError

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
# How many tasks for each worker may be begun while an earlier one is still awaited.
_AHEAD = 4


class WorkerDied(CommandError):
    def __init__(self, task: Any) -> None:
        super().__init__("A worker process died. It may have crashed, or run out of memory.")
        self.task = task


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Generator[R, None, None]:
    """As `map`, in `jobs` processes, or with one job in this one. Closing it stops them at once.

    `work` is pickled once for each process, so it may keep what it has loaded. A CommandError is passed on.
    """
    if jobs == 1:
        yield from map(work, tasks)
        return
    numbered, due = enumerate(tasks), 0
    busy: dict[Any, tuple[int, T]] = {}
    done: dict[int, R | CommandError] = {}
    with ExitStack() as held:
        idle = [held.enter_context(_worker()) for _ in range(jobs)]
        for pipe in idle:
            _send(pipe, work)
        while True:
            while idle and len(busy) + len(done) < _AHEAD * jobs and (following := next(numbered, None)):
                busy[pipe := idle.pop()] = following
                _send(pipe, following[1])
            if not busy and not done:
                return
            for ready in wait(busy, timeout=0 if due in done else None):
                assert isinstance(ready, Connection)
                number, task = busy.pop(ready)
                try:
                    done[number] = ready.recv()
                except (EOFError, OSError):
                    raise WorkerDied(task) from None
                idle.append(ready)
                break  # It is given more work before any result is used.
            else:
                if isinstance(result := done.pop(due), CommandError):
                    raise result
                yield result
                due += 1


def _send(pipe: Connection, value: object) -> None:
    with suppress(OSError):  # A worker's death is reported when its answer is read.
        pipe.send(value)


@contextmanager
def _worker() -> Iterator[Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,))
    # The worker inherits the blocked signal, so Ctrl-C is the parent's alone, even while the worker starts.
    # Starting the tracker would unblock it.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with theirs:
            process.start()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        yield ours
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if process.pid:
            process.kill()
            process.join()
        ours.close()


def _serve(pipe: Connection) -> None:
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        work = pipe.recv()
        while True:
            task = pipe.recv()
            try:
                pipe.send(work(task))
            except CommandError as error:
                pipe.send(error)
