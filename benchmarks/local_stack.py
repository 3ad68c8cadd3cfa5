"""A `parlour up` of a benchmark's own: on loopback, in a temporary folder, with no rate limit."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from parlour_cli.local import readiness, strays
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.ports import free_port
from parlour_cli.local.records import ProcessStatus

# A first run may have to fetch Postgres and NATS.
_PATIENCE_SECONDS = 150


class LocalStack:
    def __init__(self, folder: DataFolder, process: subprocess.Popen[bytes], output: Path) -> None:
        self._folder = folder
        self._process = process
        self._output = output
        self._wait_until(lambda: folder.running() is not None)
        self.running = folder.require_running()
        self.url = self.running.url

    def process(self, name: str) -> ProcessStatus:
        (only,) = (each for each in self._folder.require_running().status.processes if each.name == name)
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
        return [each.pid for each in self._folder.require_running().status.processes if each.name == name]

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            if self._process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"`parlour up` did not become ready:\n{self._output.read_text()}")
            time.sleep(0.05)


@contextmanager
def local_stack(settings: Mapping[str, str] | None = None) -> Iterator[LocalStack]:
    """The caller's own Parlour settings are left out, so that it cannot reach their servers."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
    with TemporaryDirectory(prefix="parlour-benchmark-") as scratch:
        folder, output = DataFolder.at(Path(scratch, "data")), Path(scratch, "up.out")
        with output.open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "parlour_cli", "up", f"--data={folder.path}", f"--port={free_port()}"],
                env=env | {"PARLOUR_RATE_LIMIT": "off", **(settings or {})},
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            yield LocalStack(folder, process, output)
        finally:
            try:
                process.terminate()
                process.wait(45)
            finally:
                process.kill()
                process.wait()
                if folder.path.exists():
                    strays.kill(folder.tag)
