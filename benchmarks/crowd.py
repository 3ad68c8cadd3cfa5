"""Many players who each have a Minesweeper game, and a move that can be made for ever."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, TypeVar

from parlour_cli.bench.connection import Connection
from parlour_cli.bench.figures import MoveRecorder
from parlour_client import MINESWEEPER, Client
from parlour_protocol.minesweeper import MinesweeperOptions

T = TypeVar("T")
R = TypeVar("R")

TOGGLE = {"type": "FLAG", "row": 0, "col": 0}
_AT_ONCE = 64


class Owner(NamedTuple):
    token: str
    game: str


async def map_bounded(work: Callable[[T], Awaitable[R]], items: Iterable[T]) -> list[R]:
    """Maps `work` over `items` with bounded concurrency, so that setup does not overload the server."""
    room = asyncio.Semaphore(_AT_ONCE)

    async def admitted(item: T) -> R:
        async with room:
            return await work(item)

    return await asyncio.gather(*map(admitted, items))


async def owners(url: str, count: int, options: MinesweeperOptions | None = None) -> list[Owner]:
    async def several(share: int) -> list[Owner]:
        async with Client(url) as client:
            return [
                Owner((await client.guest()).token, (await client.games.create(MINESWEEPER, options)).id)
                for _ in range(share)
            ]

    shares = [len(range(first, count, _AT_ONCE)) for first in range(min(count, _AT_ONCE))]
    return [owner for some in await map_bounded(several, shares) for owner in some]


async def time_moves(connection: Connection, moves: int, recorder: MoveRecorder) -> None:
    for _ in range(moves):
        await connection.send(TOGGLE)
        recorder.moved(connection.last_latency)


def latency(recorder: MoveRecorder) -> str:
    return f"median {recorder.milliseconds(0.5):.2f} ms, p99 {recorder.milliseconds(0.99):.2f} ms"
