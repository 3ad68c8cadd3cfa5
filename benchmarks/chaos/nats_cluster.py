"""Three NATS servers with JetStream, as one cluster on loopback."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Self

import nats

from parlour_cli.local.child import POLL_SECONDS, Child
from parlour_cli.local.ports import LOOPBACK, free_port
from parlour_cli.local.programs import nats_program

SIZE = 3


class NatsCluster:
    """Its servers do not name each other to clients, so a client uses only the addresses that it is given."""

    def __init__(self, folder: Path) -> None:
        self.ports = [free_port() for _ in range(SIZE)]
        routes = [f"nats://{LOOPBACK}:{free_port()}" for _ in range(SIZE)]
        self._servers = [
            Child(
                "nats",
                [
                    *(str(nats_program()), f"--name=server-{number}", f"--addr={LOOPBACK}", f"--port={port}"),
                    *("--jetstream", f"--store_dir={folder / f'nats-{number}'}", "--no_advertise"),
                    *("--cluster_name=chaos", f"--cluster={routes[number]}", f"--routes={','.join(routes)}"),
                ],
                {},
                folder / f"nats-{number}.log",
            )
            for number, port in enumerate(self.ports)
        ]

    async def __aenter__(self) -> Self:
        self.start(*range(SIZE))
        return self

    async def __aexit__(self, *_: object) -> None:
        self.kill(*range(SIZE))

    @staticmethod
    def url(*ports: int) -> str:
        return ",".join(f"nats://{LOOPBACK}:{port}" for port in ports)

    def start(self, *numbers: int) -> None:
        for number in numbers:
            self._servers[number].start()

    def kill(self, *numbers: int) -> None:
        for number in numbers:
            self._servers[number].finish_by(0)

    async def wait_ready(self) -> None:
        """Returns once JetStream answers through every server."""
        for server, port in zip(self._servers, self.ports, strict=True):
            while not await _has_jetstream(self.url(port)):
                server.require_alive()
                await asyncio.sleep(POLL_SECONDS * 4)


async def _has_jetstream(url: str) -> bool:
    async def ignore(_: Exception) -> None:
        pass

    with suppress(nats.errors.Error, OSError):
        options = {"allow_reconnect": False, "max_reconnect_attempts": 1, "reconnect_time_wait": 0}
        async with await nats.connect(url, error_cb=ignore, **options) as client:
            await client.jetstream(timeout=1).account_info()
            return True
    return False
