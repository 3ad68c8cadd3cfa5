"""What far too many requests at once do to a gateway: python -m benchmarks.overload

The stack's PARLOUR_MAX_PENDING is lowered, so that one machine can exceed it tenfold. Each client has a
connection and a game, and posts a move as soon as the last is answered, with no regard for Retry-After.
Resident memory is sampled throughout; if it is bounded, the second half peaks about where the first did.
One more player times moves before the flood, and again as soon as its last answer has come.
"""

import argparse
import asyncio
import time
from collections import defaultdict

import aiohttp

from benchmarks.crowd import TOGGLE, Owner, latency, owners, time_moves
from benchmarks.local_stack import LocalStack, local_stack
from parlour_cli.bench.connection import connected, many_connections
from parlour_cli.bench.figures import MoveRecorder
from parlour_cli.bench.load import allow_sockets

_PROCESSES = ("gateway", "minesweeper")
_REFUSALS = {"429", "503"}
_MOST_GROWTH = 1.2
_PROBES = 300
_SAMPLE_SECONDS = 0.1
_TIMEOUT = aiohttp.ClientTimeout(total=20)


async def _post_moves(
    session: aiohttp.ClientSession, url: str, owner: Owner, until: float, answers: dict[str, MoveRecorder]
) -> None:
    route = f"{url}/api/v1/games/minesweeper/{owner.game}/commands"
    headers = {"Authorization": f"Bearer {owner.token}"}
    while (began := time.monotonic()) < until:
        try:
            async with session.post(route, json=TOGGLE, headers=headers, timeout=_TIMEOUT) as answer:
                await answer.read()
                status = str(answer.status)
        except (aiohttp.ClientError, TimeoutError) as error:
            status = type(error).__name__
        answers[status].moved(time.monotonic() - began)


async def _peaks(stack: LocalStack, until: float) -> dict[str, float]:
    peaks = dict.fromkeys(_PROCESSES, 0.0)
    while True:
        peaks = {name: max(peak, stack.resident_kib(name) / 1024) for name, peak in peaks.items()}
        if time.monotonic() >= until:
            return peaks
        await asyncio.sleep(_SAMPLE_SECONDS)


async def _probe(url: str, owner: Owner) -> str:
    """Times one player's moves. Any refusal ends the benchmark: outside the flood there must be none."""
    recorder = MoveRecorder()
    async with many_connections() as session, connected(session, url, owner.token) as connection:
        await connection.subscribe("minesweeper", owner.game)
        await time_moves(connection, _PROBES, recorder)
    return latency(recorder)


async def _flood(stack: LocalStack, clients: int, seconds: float) -> list[str]:
    bystander, *crowd = await owners(stack.url, clients + 1)
    print(f"Before: {await _probe(stack.url, bystander)}.", flush=True)
    answers: dict[str, MoveRecorder] = defaultdict(MoveRecorder)
    idle = await _peaks(stack, 0)
    async with many_connections() as session, asyncio.TaskGroup() as group:
        until = time.monotonic() + seconds
        for owner in crowd:
            group.create_task(_post_moves(session, stack.url, owner, until, answers))
        first, second = await _peaks(stack, until - seconds / 2), await _peaks(stack, until)
    print(f"After: {await _probe(stack.url, bystander)}.")
    for status, recorder in sorted(answers.items()):
        print(f"{status}: {recorder.latencies.total():,} answers, {latency(recorder)}.")
    for name in _PROCESSES:
        print(f"{name}: {idle[name]:.0f} MiB before, then peaks of {first[name]:.0f} and {second[name]:.0f}.")
    missed = [f"{name} kept growing" for name in _PROCESSES if second[name] > first[name] * _MOST_GROWTH]
    missed += [f"some requests ended in {status}" for status in answers.keys() - _REFUSALS - {"200"}]
    if not answers.keys() & _REFUSALS:
        missed.append("nothing was refused, so this was no overload")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--max-pending", type=int, default=250)
    parser.add_argument("--clients", type=int, default=2_500)
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    allow_sockets(options.clients)
    with local_stack({"PARLOUR_MAX_PENDING": str(options.max_pending)}) as stack:
        missed = asyncio.run(_flood(stack, options.clients, options.seconds))
    if missed:
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
