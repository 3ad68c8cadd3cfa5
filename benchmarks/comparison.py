"""Parlour beside boardgame.io, at the same Minesweeper: python -m benchmarks.comparison

Three servers run on loopback: Parlour, boardgame.io with a database in Parlour's own Postgres, and
boardgame.io in memory. One load generator, peer/load.js, drives each in turn, so that whatever else the
machine does falls on all alike. Each figure is the median of the rounds. It needs Node, and the first run
installs peer/'s packages with npm.
"""

import argparse
import asyncio
import socket
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import asyncpg
import msgspec

from benchmarks.load_driver import OWN_PEER, Round, drive, prepare
from benchmarks.local_stack import local_stack
from parlour_cli.local.ports import LOOPBACK, free_port

_PARLOUR, _STORED, _IN_MEMORY = "Parlour", "boardgame.io on Postgres", "boardgame.io in memory"
_LEAST_THROUGHPUT, _MOST_LATENCY = 8, 0.6
_TIMEOUT_SECONDS = 30


async def _database_beside(url: str) -> str:
    connection = await asyncpg.connect(url)
    try:
        await connection.execute("CREATE DATABASE peer")
    finally:
        await connection.close()
    return urlsplit(url)._replace(path="/peer").geturl()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def _boardgame_io(peer: Path, *database: str) -> Iterator[int]:
    port, deadline = free_port(), time.monotonic() + _TIMEOUT_SECONDS
    command = ["node", "server.js", str(port), *database]
    with subprocess.Popen(command, cwd=peer, stdout=subprocess.DEVNULL) as server:
        try:
            while not _is_listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit("boardgame.io did not start.")
                time.sleep(0.05)
            yield port
        finally:
            server.kill()


def _summary(name: str, clients: int, rounds: list[Round]) -> Round:
    middle = Round(*map(median, zip(*map(msgspec.structs.astuple, rounds), strict=True)))
    rates = " ".join(f"{each.moves_per_second:,.0f}" for each in rounds)
    print(
        f"{name:<26}{clients:>8}{middle.moves_per_second:>9,.0f}"
        f"{middle.p50_ms:>11.2f}{middle.p99_ms:>9.2f}   {rates}"
    )
    return middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, default=OWN_PEER, help="another server.js and load.js")
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2, help="of each round, after its warm-up")
    options = parser.parse_args()
    prepare(options.peer)
    rounds: dict[tuple[str, int], list[Round]] = defaultdict(list)
    with (
        local_stack() as stack,
        _boardgame_io(
            options.peer, asyncio.run(_database_beside(stack.running.status.database_url))
        ) as stored,
        _boardgame_io(options.peer) as in_memory,
    ):
        ports = {_PARLOUR: urlsplit(stack.url).port, _STORED: stored, _IN_MEMORY: in_memory}
        for clients in (options.clients, 1):
            for _ in range(options.rounds):
                for name, port in ports.items():
                    protocol = "parlour" if name == _PARLOUR else "boardgame.io"
                    rounds[name, clients].append(
                        drive(options.peer, protocol, port, clients, options.seconds)
                    )
    print(f"{'':<26}{'clients':>8}{'moves/s':>9}{'median ms':>11}{'p99 ms':>9}   moves/s by round")
    middles = {key: _summary(*key, each) for key, each in rounds.items()}
    ratios = {
        name: (
            middles[_PARLOUR, options.clients].moves_per_second
            / middles[name, options.clients].moves_per_second,
            middles[_PARLOUR, 1].p50_ms / middles[name, 1].p50_ms,
        )
        for name in (_STORED, _IN_MEMORY)
    }
    for name, (throughput, latency) in ratios.items():
        print(f"Against {name}: {throughput:.2f} times the moves, and alone, {latency:.2f} of the latency.")
    throughput, latency = ratios[_STORED]
    if throughput < _LEAST_THROUGHPUT or latency > _MOST_LATENCY:
        raise SystemExit(
            f"Missed, on Postgres: {_LEAST_THROUGHPUT} times the moves, {_MOST_LATENCY} of the latency."
        )


if __name__ == "__main__":
    main()
