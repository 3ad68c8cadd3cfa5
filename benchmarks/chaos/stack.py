"""The deployment under test. Every signal to its processes goes through here."""

import asyncio
import resource
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import BUILT_IN
from benchmarks.chaos.nats_cluster import NatsCluster
from benchmarks.chaos.postgres import PostgresPair
from benchmarks.chaos.proxy import Proxy
from benchmarks.local_stack import starting
from parlour_cli.local import readiness
from parlour_cli.local.child import POLL_SECONDS, Child, stop_together
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.records import Running

_REPLICAS = 2
_PROCESSES = ("gateway", *BUILT_IN)


@dataclass
class Stack:
    """`proxies` are those in front of `postgres` and of `nats`, by that name."""

    postgres: PostgresPair
    nats: NatsCluster
    proxies: dict[str, list[Proxy]]
    _folder: DataFolder
    _up: Child
    _killed: set[psutil.Process] = field(default_factory=set)
    _seen: dict[psutil.Process, str] = field(default_factory=dict)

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
                self._seen |= {process: name for name in _PROCESSES for process in self._alive(name)}
                return
            await asyncio.sleep(0.2)

    def lives(self) -> list[tuple[str, bool]]:
        """Each process that has been healthy, and whether it ran until it was killed, or until now."""
        return [
            (f"{name} {it.pid}", it in self._killed or it.is_running()) for it, name in self._seen.items()
        ]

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

    async def fill_logs(self, seconds: float) -> None:
        """Every process's writes to its log fail, as on a full disk. This needs Linux."""
        processes = [process for name in _PROCESSES for process in self._alive(name)]
        for limit, pause in ((0, seconds), (resource.RLIM_INFINITY, 0)):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.rlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
            await asyncio.sleep(pause)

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


@asynccontextmanager
async def own_stack() -> AsyncIterator[Stack]:
    async with AsyncExitStack() as held:
        scratch = Path(held.enter_context(TemporaryDirectory(prefix="parlour-chaos-")))
        nats = await held.enter_async_context(NatsCluster(scratch))
        postgres = await held.enter_async_context(PostgresPair(scratch))
        proxies = {
            name: [await held.enter_async_context(Proxy(port)) for port in ports]
            for name, ports in (("postgres", postgres.ports), ("nats", nats.ports))
        }
        urls = {
            "PARLOUR_DATABASE_URL": postgres.url(*(proxy.port for proxy in proxies["postgres"])),
            "PARLOUR_NATS_URL": nats.url(*(proxy.port for proxy in proxies["nats"])),
        }
        folder, up = held.enter_context(
            starting([f"--scale={name}={_REPLICAS}" for name in _PROCESSES], urls)
        )
        try:
            yield Stack(postgres, nats, proxies, folder, up)
        finally:
            # The proxies must go on running while the processes stop.
            await asyncio.to_thread(stop_together, [up])
