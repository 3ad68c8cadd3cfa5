"""This checkout beside a commit, such as the last release: python -m benchmarks.against_commit 9396ac8

Each runs a stack of its own, and the two take turns under the same load, in short rounds whose order
alternates. A ratio is the median over the pairs of rounds, so that the machine's changes of speed cancel.
It needs Node, as benchmarks.comparison does.
"""

import argparse
import asyncio
from collections.abc import Callable
from statistics import median, quantiles
from urllib.parse import urlsplit

from benchmarks import BUILT_IN
from benchmarks.load_driver import OWN_PEER, drive, prepare
from benchmarks.local_stack import local_stack
from benchmarks.releases import install
from parlour_cli.bench.load import run_load
from parlour_client import Client

_PLAYERS = 64
_LEAST_RATIO = 0.95

# Gives the moves a second, from a gateway's URL and the seconds to play.
Load = Callable[[str, float], float]


def _unsubscribed(clients: int) -> Load:
    return lambda url, seconds: (
        drive(OWN_PEER, "parlour", urlsplit(url).port, clients, seconds).moves_per_second
    )


def _subscribed(kind: str) -> Load:
    async def play(url: str, seconds: float) -> float:
        async with Client(url) as client:
            total = (await run_load(client, url, {kind: _PLAYERS}, seconds)).total
        if total.errors:
            raise SystemExit(f"Moves of {kind} failed: {total.errors}")
        return total.moves_per_second

    return lambda url, seconds: asyncio.run(play(url, seconds))


_LOADS = {"headline": _unsubscribed(_PLAYERS), "alone": _unsubscribed(1)} | {
    kind: _subscribed(kind) for kind in BUILT_IN
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--load", action="append", choices=_LOADS, help="repeatable; all by default")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--seconds", type=float, default=2, help="of each round")
    options = parser.parse_args()
    prepare(OWN_PEER)
    other, missed = install(options.commit), []
    with local_stack(python=str(other.python)) as theirs, local_stack() as ours:
        print(f"{'moves/s':<13}{other.commit[:7]:>9}{'checkout':>10}{'ratio':>7}   its quartiles")
        for name in options.load or _LOADS:
            rates: dict[str, list[float]] = {theirs.url: [], ours.url: []}
            for number in range(options.rounds):
                for url in [*rates][:: 1 if number % 2 else -1]:
                    rates[url].append(_LOADS[name](url, options.seconds))
            before, after = rates.values()
            low, ratio, high = quantiles(new / old for old, new in zip(before, after, strict=True))
            print(
                f"{name:<13}{median(before):>9,.0f}{median(after):>10,.0f}{ratio:>7.2f}"
                f"   {low:.2f} to {high:.2f}"
            )
            missed += [name] if ratio < _LEAST_RATIO else []
    if missed:
        raise SystemExit(f"Under {_LEAST_RATIO} of that commit's moves a second: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
