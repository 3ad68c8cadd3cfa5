"""A `parlour up` of a benchmark's own: on loopback, in a temporary folder, with no rate limit."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import BUILT_IN
from parlour_cli.local import orphans, readiness
from parlour_cli.local.child import POLL_SECONDS, Child, stop_together
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.records import ProcessStatus

# A first run may have to fetch Postgres and NATS.
_PATIENCE_SECONDS = 150


class LocalStack:
    def __init__(self, folder: DataFolder, up: Child) -> None:
        self.folder = folder
        self._up = up
        self._wait_until(lambda: folder.running() is not None)
        self.running = folder.require_running()
        self.url = self.running.url

    def process(self, name: str) -> ProcessStatus:
        (only,) = (each for each in self.folder.require_running().status.processes if each.name == name)
        return only

    def resident_kib(self, name: str) -> float:
        return psutil.Process(self.process(name).pid).memory_info().rss / 1024

    def restart(self, service: str) -> None:
        """Kills the service, and waits until the gateway hears from the one that `up` puts in its place."""
        (old,) = self._pids(service)
        os.kill(old, signal.SIGKILL)
        self._wait_until(lambda: self._pids(service) not in ([], [old]))
        self._wait_until(lambda: not readiness.awaited([self.url], {service: 1}))

    def _pids(self, name: str) -> list[int]:
        return [each.pid for each in self.folder.require_running().status.processes if each.name == name]

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            self._up.require_alive()
            if time.monotonic() > give_up:
                raise RuntimeError(f"`parlour up` did not become ready:\n{self._up.log_tail()}")
            time.sleep(POLL_SECONDS)


@contextmanager
def starting(
    options: Sequence[str] = (), settings: Mapping[str, str] | None = None, python: str = sys.executable
) -> Iterator[tuple[DataFolder, Child]]:
    """On Linux, `up` thaws and stops its processes even if this one is killed outright."""
    # With the caller's settings, it could be given their Postgres or NATS.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
    env |= {"PARLOUR_RATE_LIMIT": "off", "PARLOUR_GAMES": ",".join(BUILT_IN), **(settings or {})}
    with TemporaryDirectory(prefix="parlour-benchmark-") as scratch:
        folder = DataFolder.at(Path(scratch, "data"))
        command = [python, "-P", "-m", "parlour_cli", "up", f"--data={folder.path}", "--port=0", *options]
        up = Child("parlour up", command, env, Path(scratch, "up.log"))
        up.start()
        try:
            yield folder, up
        finally:
            stop_together([up])
            if folder.path.exists():
                orphans.kill(folder.tag)


@contextmanager
def local_stack(
    settings: Mapping[str, str] | None = None, python: str = sys.executable
) -> Iterator[LocalStack]:
    """`python` is the interpreter whose installed Parlour is run."""
    with starting(settings=settings, python=python) as started:
        yield LocalStack(*started)
