"""The stack under test. Every signal to its processes goes through here."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from benchmarks import BUILT_IN
from benchmarks.local_stack import starting
from parlour_cli.local import readiness
from parlour_cli.local.child import POLL_SECONDS, Child
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.records import Running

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

    async def wait_healthy(self) -> None:
        """Returns once both gateways hear from every replica."""
        while True:
            urls = [each.url for each in self._folder.require_running().status.processes if each.url]
            expected = dict.fromkeys(BUILT_IN, _REPLICAS)
            if len(urls) == _REPLICAS and not await asyncio.to_thread(readiness.awaited, urls, expected):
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
        """A live process of that name.

        Waits for a restart if all are dead, so that every fault hits something.
        """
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
    with starting([f"--scale={name}={_REPLICAS}" for name in ("gateway", *BUILT_IN)]) as started:
        yield Stack(*started)
