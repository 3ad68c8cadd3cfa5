"""What open sockets cost a gateway, and what they leave behind: python -m benchmarks.sockets

Every socket is a different player, subscribed to a game of their own, which is the dearest case. The cost
is the growth of the gateway's resident memory, so it leaves out the kernel's buffers. Each cycle opens all
the sockets, resets them with no closing handshake, and waits for the gateway's metrics to come to rest.

Then one player toggles a flag on a board of 10,000 cells, in alternating rounds: unwatched, watched by a
spectator who reads, and watched by one who never does.
"""

import argparse
import asyncio
import operator
import socket
import struct
import time
from functools import partial
from typing import NamedTuple

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.crowd import Owner, latency, map_bounded, owners, time_moves
from benchmarks.local_stack import LocalStack, local_stack
from parlour_cli.bench.connection import Connection, connect, connected, many_connections
from parlour_cli.bench.figures import MoveRecorder
from parlour_cli.bench.load import allow_sockets
from parlour_protocol.minesweeper import MinesweeperOptions

_MOST_KIB = 50
_MOST_GROWTH = 1.05
_TIMEOUT_SECONDS = 15
# The gateway counts its tasks twice a second.
_GAUGE_SECONDS = 0.6
# It collects garbage after the first whole second in which few sockets close.
_SWEEP_SECONDS = 2.5
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class _Reading(NamedTuple):
    sockets: int
    subscriptions: int
    watched_games: int
    tasks: int


async def _metrics(stack: LocalStack) -> dict[str, float]:
    """The gateway's metrics by name, and its counts of drops by cause."""
    async with aiohttp.request("GET", str(stack.process("gateway").metrics_url)) as answer:
        families = text_string_to_metric_families(await answer.text())
    return {each.labels.get("cause", each.name): each.value for one in families for each in one.samples}


async def _read(stack: LocalStack) -> _Reading:
    await asyncio.sleep(_GAUGE_SECONDS)
    metrics = await _metrics(stack)
    return _Reading(*(int(metrics[f"parlour_{name}"]) for name in _Reading._fields))


def _show(when: str, reading: _Reading, stack: LocalStack) -> float:
    kib = stack.resident_kib("gateway")
    print(f"{when:<12}{''.join(f'{count:>15,}' for count in reading)}{kib / 1024:>9.1f}", flush=True)
    return kib


async def _subscribed(session: aiohttp.ClientSession, url: str, owner: Owner) -> Connection:
    connection = await connect(session, url, owner.token)
    await connection.subscribe("minesweeper", owner.game)
    connection.socket.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE
    )
    return connection


async def _cycles(stack: LocalStack, count: int, cycles: int) -> list[str]:
    crowd, missed = await owners(stack.url, count), []
    print(f"{'':<12}{''.join(f'{name:>15}' for name in _Reading._fields)}{'MiB':>9}")
    idle = await _read(stack)
    before, full, emptied = _show("idle", idle, stack), [], []
    for cycle in range(1, cycles + 1):
        async with many_connections() as session:
            connections = await map_bounded(partial(_subscribed, session, stack.url), crowd)
            reading = await _read(stack)
            full.append(_show(f"open {cycle}", reading, stack))
            if reading.subscriptions != len(connections):
                missed.append(f"cycle {cycle} did not hold all its sockets")
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while any(map(operator.gt, reading := await _read(stack), idle)):
            if time.monotonic() > deadline:
                missed.append(f"cycle {cycle} left something behind")
                break
        await asyncio.sleep(_SWEEP_SECONDS)
        emptied.append(_show(f"reset {cycle}", reading, stack))
    each = (full[0] - before) / count
    print(f"{each:.1f} KiB a socket. From the first reset to the last: {emptied[-1] - emptied[0]:+,.0f} KiB.")
    if each > _MOST_KIB:
        missed.append(f"a socket takes over {_MOST_KIB} KiB")
    if max(full[-1], emptied[-1]) > max(full[0], emptied[0]) * _MOST_GROWTH:
        missed.append("later cycles grow memory")
    return missed


async def _read_on(connection: Connection) -> None:
    async for _ in connection.socket:
        pass


async def _beside_spectators(stack: LocalStack, moves: int, rounds: int) -> None:
    options = MinesweeperOptions(rows=100, cols=100, allow_spectators=True)
    mover, spectator = await owners(stack.url, 2, options)
    recorders = {name: MoveRecorder() for name in ("no", "a reading", "a stopped")}
    async with many_connections() as session, connected(session, stack.url, mover.token) as connection:
        await connection.subscribe("minesweeper", mover.game)
        for name, recorder in [*recorders.items()] * rounds:
            async with many_connections() as theirs, asyncio.TaskGroup() as group:
                reading = None
                if name != "no":
                    watching = await _subscribed(theirs, stack.url, Owner(spectator.token, mover.game))
                    reading = group.create_task(_read_on(watching)) if name == "a reading" else None
                await time_moves(connection, moves, recorder)
                if reading:
                    reading.cancel()
    for name, recorder in recorders.items():
        print(f"With {name} spectator: {latency(recorder)}.")
    cut = (await _metrics(stack)).get("stalled_socket", 0)
    print(f"The gateway cut {cut:.0f} of {rounds} stopped spectators for falling behind.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=5_000)
    parser.add_argument("--cycles", type=int, default=6)
    parser.add_argument("--moves", type=int, default=700, help="in each round beside a spectator")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    allow_sockets(options.sockets)
    with local_stack() as stack:
        missed = asyncio.run(_cycles(stack, options.sockets, options.cycles))
        asyncio.run(_beside_spectators(stack, options.moves, options.rounds))
    if missed:
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
