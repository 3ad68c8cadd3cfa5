"""Faults that last for as long as a `with` block."""

from contextlib import ExitStack, contextmanager, suppress

import psutil


@contextmanager
def frozen(*pids):
    with ExitStack() as thaw:
        for process in map(psutil.Process, pids):
            process.suspend()
            thaw.callback(process.resume)
        yield


@contextmanager
def hung(stack, name):
    """Freezes every process of one kind, with its children. Their connections stay open."""
    with frozen(*stack.pids(name)), ExitStack() as thaw:
        for pid in stack.pids(name):
            for child in psutil.Process(pid).children():
                with suppress(psutil.NoSuchProcess):
                    thaw.enter_context(frozen(child.pid))
        yield


@contextmanager
def down(stack, name):
    """Kills every process of one kind, and freezes `up` so that it restarts them only afterwards."""
    with frozen(stack.process.pid):
        for _ in stack.pids(name):
            stack.kill(name)
        yield


@contextmanager
def disk_full(*pids):
    """Each write of these processes to a file fails. This needs Linux."""
    with ExitStack() as free:
        for process in map(psutil.Process, pids):
            free.callback(process.rlimit, psutil.RLIMIT_FSIZE, process.rlimit(psutil.RLIMIT_FSIZE))
            process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        yield
