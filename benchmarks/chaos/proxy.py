"""A network that can go silent, between a process and a server on loopback."""

import asyncio
from contextlib import suppress
from typing import Self

from parlour_cli.local.ports import LOOPBACK, free_port

_Connection = tuple[asyncio.StreamWriter, asyncio.StreamWriter]


class Proxy:
    """Passes connections from its own `port` to the server's."""

    def __init__(self, server_port: int) -> None:
        self.port = free_port()
        # While this is set, new connections are taken and never answered.
        self.swallows = False
        self._server_port = server_port
        self._carried: dict[asyncio.Task[object], _Connection] = {}
        self._silent: list[asyncio.StreamWriter] = []

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._join, LOOPBACK, self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        carrying = [*self._carried]
        self.silence()
        await asyncio.gather(*carrying, return_exceptions=True)
        self._forget(len(self._silent))
        await asyncio.sleep(0)

    def silence(self) -> None:
        """From now on, read nothing from the connections that are open, and leave them open."""
        self._forget(len(self._silent) - 500)
        for carrying, ends in self._carried.items():
            carrying.cancel()
            self._silent += ends
        self._carried.clear()

    def _forget(self, count: int) -> None:
        for _ in range(count):
            # A writer warns if its last reference goes while it is open.
            writer = self._silent.pop(0)
            writer.transport.abort()

    async def _join(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        if self.swallows:
            self._silent.append(to_client)
            return
        try:
            from_server, to_server = await asyncio.open_connection(LOOPBACK, self._server_port)
        except OSError:
            to_client.transport.abort()
            return

        async def carry() -> None:
            await asyncio.gather(_pump(from_client, to_server), _pump(from_server, to_client))
            self._carried.pop(carrying, None)

        self._carried[carrying := asyncio.create_task(carry())] = to_client, to_server


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while chunk := await reader.read(65_536):
            writer.write(chunk)
            await writer.drain()
    writer.close()
