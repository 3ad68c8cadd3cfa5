"""A network between a caller and a gateway that fails at a chosen byte."""

import asyncio
import math
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from yarl import URL


@dataclass
class Wire:
    """Once `up` more bytes have gone to the gateway, or `down` more come back, a connection is cut.

    A wire that `heals` then carries everything again.
    """

    url: str = ""
    up: float = math.inf
    down: float = math.inf
    heals: bool = False
    cuts: int = 0

    async def carry(self, way, reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(65_536):
                left = getattr(self, way)
                setattr(self, way, max(0, left - len(chunk)))
                writer.write(chunk[: min(left, len(chunk))])
                if left < len(chunk):
                    self.cuts += 1
                    if self.heals:
                        setattr(self, way, math.inf)
                    return
                await writer.drain()


@asynccontextmanager
async def wire_to(url, **faults):
    wire, gateway, joined = Wire(**faults), URL(url), []

    async def join(from_caller, to_caller):
        joined.append(asyncio.current_task())
        from_gateway, to_gateway = await asyncio.open_connection(gateway.host, gateway.port)
        ways = [
            asyncio.create_task(wire.carry("up", from_caller, to_gateway)),
            asyncio.create_task(wire.carry("down", from_gateway, to_caller)),
        ]
        await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        for way in ways:
            way.cancel()
        for end in (to_caller, to_gateway):
            end.close()
            with suppress(ConnectionError):
                await end.wait_closed()

    async with await asyncio.start_server(join, "127.0.0.1", 0) as server:
        wire.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield wire
    await asyncio.gather(*joined)
