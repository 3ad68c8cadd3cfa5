"""What a command costs when every player is subscribed: python -m benchmarks.real_play 9396ac8

That commit and this checkout each run a stack, and take turns under that commit's own `parlour bench`, which
asks for no patches. Then the checkout runs under its own, with patches. CPU is that of the whole stack, until
the relay and the projections have caught up. Stored bytes are the growth of the service's tables and indexes.
"""

import argparse
import asyncio
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import asyncpg
import nats
import psutil

from benchmarks import BUILT_IN
from benchmarks.local_stack import LocalStack, local_stack
from benchmarks.releases import install

_MOST_CPU = {"jackaroo": 0.6, "boards": 0.75}
_MOST_BYTES = 1.1
_CATCH_UP_SECONDS = 60
_PARTS = ("service", "gateway", "postgres", "nats")

_LOG = """
    SELECT count(*), count(*) FILTER (WHERE last),
        coalesce(max(position), 0) = (SELECT position FROM {kind}.generations WHERE live),
        (SELECT sum(pg_total_relation_size(oid)) FROM pg_class
         WHERE relkind = 'r' AND relnamespace = '{kind}'::regnamespace)::bigint
    FROM {kind}.events
"""


class _Meter(NamedTuple):
    commands: int
    stored_bytes: int
    cpu_seconds: dict[str, float]


class _Cost(NamedTuple):
    """For one command."""

    stored_bytes: float
    cpu_us: float
    parts_us: dict[str, float]


async def _caught_up(stack: LocalStack, kind: str) -> tuple[int, int]:
    """The commands and the bytes stored, once nothing is left to do for them."""
    status = stack.running.status
    database = await asyncpg.connect(status.database_url)
    try:
        async with await nats.connect(status.nats_url) as client, asyncio.timeout(_CATCH_UP_SECONDS):
            while True:
                await asyncio.sleep(1)
                [(events, commands, is_projected, size)] = await database.fetch(_LOG.format(kind=kind))
                stream = await client.jetstream().stream_info(f"PARLOUR_{kind.upper()}")
                if is_projected and stream.state.last_seq >= events:
                    return commands, size
    finally:
        await database.close()


def _cpu_seconds(stack: LocalStack, kind: str) -> dict[str, float]:
    used: dict[str, float] = defaultdict(float)
    for listed in stack.running.status.processes:
        process = psutil.Process(listed.pid)
        for each in (process, *process.children(recursive=True)):
            part = "service" if listed.name == kind else listed.name
            used[part] += sum(each.cpu_times()[:4])
    return used


def _play(stack: LocalStack, kind: str, bench: Sequence[str], seconds: int) -> _Cost:
    before = _Meter(*asyncio.run(_caught_up(stack, kind)), _cpu_seconds(stack, kind))
    options = (f"--url={stack.url}", f"--game={kind}", f"--seconds={seconds}")
    subprocess.run([*bench, *options], check=True, stdout=subprocess.DEVNULL)
    after = _Meter(*asyncio.run(_caught_up(stack, kind)), _cpu_seconds(stack, kind))
    commands = after.commands - before.commands
    used = {
        part: 1e6 * (cpu - before.cpu_seconds[part]) / commands for part, cpu in after.cpu_seconds.items()
    }
    return _Cost((after.stored_bytes - before.stored_bytes) / commands, sum(used.values()), used)


def _shares(costs: Sequence[_Cost], others: Sequence[_Cost]) -> tuple[float, float]:
    """Of the CPU and of the bytes: the median over the rounds."""
    pairs = [*zip(costs, others, strict=True)]
    return (
        median(ours.cpu_us / theirs.cpu_us for ours, theirs in pairs),
        median(ours.stored_bytes / theirs.stored_bytes for ours, theirs in pairs),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--game", action="append", choices=BUILT_IN, help="repeatable; all by default")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=8, help="of each round")
    options = parser.parse_args()
    other, missed = install(options.commit), []
    with local_stack(python=str(other.python)) as theirs, local_stack() as ours:
        runs = {
            other.commit[:7]: (theirs, (*other.parlour, "bench")),
            "checkout": (ours, (*other.parlour, "bench")),
            "with patches": (ours, (sys.executable, "-m", "parlour_cli", "bench", "--patches")),
        }
        for kind in options.game or BUILT_IN:
            costs: dict[str, list[_Cost]] = defaultdict(list)
            for number in range(options.rounds):
                for name in [*runs][:: -1 if number % 2 else 1]:
                    stack, bench = runs[name]
                    costs[name].append(_play(stack, kind, bench, options.seconds))
            headings = ("CPU µs", "share", *_PARTS, "bytes", "share")
            print(f"{kind:<13}", *(f"{heading:>9}" for heading in headings))
            for name, rounds in costs.items():
                cpu, size = _shares(rounds, costs[other.commit[:7]])
                print(
                    f"{name:<13} {median(each.cpu_us for each in rounds):>9,.0f} {cpu:>9.2f}",
                    *(f"{median(each.parts_us[part] for each in rounds):>9,.0f}" for part in _PARTS),
                    f"{median(each.stored_bytes for each in rounds):>9,.0f} {size:>9.2f}",
                )
                if name == "checkout" and kind in _MOST_CPU and (cpu > _MOST_CPU[kind] or size > _MOST_BYTES):
                    missed.append(f"{kind} ({_MOST_CPU[kind]} of the CPU, {_MOST_BYTES} of the bytes)")
    if missed:
        raise SystemExit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
