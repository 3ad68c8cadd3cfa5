"""The stack that is to be harmed, and the only way to its processes."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from parlour_cli.local import readiness, strays
from parlour_cli.local.child import POLL_SECONDS, Child, stop_together
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.records import Running
from parlour_protocol.services import SERVICES

_REPLICAS = 2


class Stack:
    def __init__(self, folder: DataFolder, up: Child) -> None:
        self._folder = folder
        self._up = up
        self._killed: set[psutil.Process] = set()

    async def started(self) -> Running:
        while not (running := self._folder.running()):
            self._up.require_alive()
            await asyncio.sleep(POLL_SECONDS)
        return running

    async def healed(self) -> None:
        """Returns once both gateways hear from every replica."""
        while True:
            urls = [each.url for each in self._folder.require_running().status.processes if each.url]
            wanted = dict.fromkeys(SERVICES, _REPLICAS)
            if len(urls) == _REPLICAS and not await asyncio.to_thread(readiness.awaited, urls, wanted):
                return
            await asyncio.sleep(0.2)

    async def kill(self, name: str, which: int) -> None:
        process = await self._find(name, which)
        self._killed.add(process)
        with suppress(psutil.NoSuchProcess):
            process.kill()

    async def freeze(self, name: str, which: int, seconds: float) -> None:
        process = await self._find(name, which)
        # It may be killed while it is frozen.
        with suppress(psutil.NoSuchProcess):
            try:
                process.suspend()
                await asyncio.sleep(seconds)
            finally:
                process.resume()

    async def _find(self, name: str, which: int) -> psutil.Process:
        """Waits for a restart if all of that name are dead, so that every fault strikes something."""
        while not (alive := list(self._alive(name))):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        return alive[which % len(alive)]

    def _alive(self, name: str) -> Iterator[psutil.Process]:
        for listed in self._folder.require_running().status.processes:
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(listed.pid)
                # The list lags a little, and a dead process's pid may be anyone's.
                if listed.name == name and process.ppid() == self._up.pid and process not in self._killed:
                    yield process


@contextmanager
def own_stack() -> Iterator[Stack]:
    """On Linux, `up` thaws and stops its processes even if this one is killed outright."""
    # With the caller's settings, it could be given their Postgres or NATS.
    env = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
    with TemporaryDirectory(prefix="parlour-chaos-") as scratch:
        folder = DataFolder.at(Path(scratch, "data"))
        command = [sys.executable, "-m", "parlour_cli", "up", f"--data={folder.path}", "--port=0"]
        command += [f"--scale={name}={_REPLICAS}" for name in ("gateway", *SERVICES)]
        up = Child("parlour up", command, env | {"PARLOUR_RATE_LIMIT": "off"}, Path(scratch, "up.log"))
        up.start()
        try:
            yield Stack(folder, up)
        finally:
            stop_together([up])
            if folder.path.exists():
                strays.kill(folder.tag)
