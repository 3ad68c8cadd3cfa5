"""Parlour beside other game servers, at the same Minesweeper: python -m benchmarks.comparison

The peers are boardgame.io with a database in Parlour's own Postgres, and workerd's Durable Objects, which
both store each move; and boardgame.io in memory and Colyseus, which store nothing. All run on loopback. In
each round one load generator, peer/load.js, drives each server in turn, and the order alternates. A figure
is the median of the rounds, and a ratio is the median of each round's own ratio, so that the machine's
changes of speed cancel. It needs Node, and the first run installs peer/'s packages with npm.
"""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.load_driver import OWN_PEER, Round, drive, prepare
from benchmarks.local_stack import local_stack
from benchmarks.peer_servers import PEERS, serving
from benchmarks.releases import install

_LEAST_THROUGHPUT = {PEERS["boardgame-postgres"].title: 12, PEERS["workerd"].title: 2.5}
_MOST_LATENCY = {PEERS["boardgame-postgres"].title: 0.6}


@dataclass(frozen=True)
class _Contender:
    title: str
    protocol: str
    port: int | None
    crowded: list[Round] = field(default_factory=list)
    alone: list[Round] = field(default_factory=list)


@contextmanager
def _contenders(folder: Path, peers: list[str], commit: str | None) -> Iterator[list[_Contender]]:
    """Starts every server. This checkout's is the first."""
    earlier = install(commit) if commit else None
    with ExitStack() as running:
        ours = running.enter_context(local_stack())
        contenders = [_Contender("Parlour", "parlour", urlsplit(ours.url).port)]
        if earlier:
            url = running.enter_context(local_stack(python=str(earlier.python))).url
            contenders.append(_Contender(f"Parlour at {earlier.commit[:7]}", "parlour", urlsplit(url).port))
        for peer in (PEERS[name] for name in PEERS if name in peers):
            port = running.enter_context(serving(peer, folder, ours.running.status.database_url))
            contenders.append(_Contender(peer.title, peer.protocol, port))
        yield contenders


def _print_figures(contenders: list[_Contender], clients: int) -> None:
    print(
        f"{f'{clients} clients':<26}{'moves/s':>9}{'median ms':>11}{'p99 ms':>9}{'alone, ms':>11}   by round"
    )
    for each in contenders:
        rates = [one.moves_per_second for one in each.crowded]
        print(
            f"{each.title:<26}{median(rates):>9,.0f}{median(one.p50_ms for one in each.crowded):>11.2f}"
            f"{median(one.p99_ms for one in each.crowded):>9.2f}"
            f"{median(one.p50_ms for one in each.alone):>11.2f}   {' '.join(f'{n:,.0f}' for n in rates)}"
        )


def _spread(ratios: list[float]) -> str:
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def _compare(ours: _Contender, peer: _Contender) -> list[str]:
    """Prints Parlour's ratios to the peer, and returns the targets that they miss."""
    moves = [a.moves_per_second / b.moves_per_second for a, b in zip(ours.crowded, peer.crowded, strict=True)]
    latency = [a.p50_ms / b.p50_ms for a, b in zip(ours.alone, peer.alone, strict=True)]
    print(f"{peer.title:<26}{_spread(moves):>26}{_spread(latency):>26}")
    missed = []
    if (least := _LEAST_THROUGHPUT.get(peer.title)) and median(moves) < least:
        missed.append(f"{least} times the moves of {peer.title}")
    if (most := _MOST_LATENCY.get(peer.title)) and median(latency) > most:
        missed.append(f"{most} of a lone client's latency with {peer.title}")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=PEERS, help="these peers, or none; all by default")
    parser.add_argument("--commit", help="an earlier commit of Parlour, to run as one more peer")
    parser.add_argument("--peer", type=Path, default=OWN_PEER, help="another folder of servers and load.js")
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2, help="of each round, after its warm-up")
    options = parser.parse_args()
    if min(options.clients, options.rounds, options.seconds) <= 0:
        parser.error("--clients, --rounds and --seconds must be above 0")
    folder, peers = options.peer.resolve(), options.only
    if peers is None:
        peers = [name for name, peer in PEERS.items() if (folder / peer.script).is_file()]
    prepare(folder, [PEERS[name].script for name in peers])
    with _contenders(folder, peers, options.commit) as contenders:
        turns = [each for n in range(options.rounds) for each in contenders[:: -1 if n % 2 else 1]]
        for each in turns:
            each.crowded.append(drive(folder, each.protocol, each.port, options.clients, options.seconds))
        for each in turns:
            each.alone.append(drive(folder, each.protocol, each.port, 1, options.seconds))
    _print_figures(contenders, options.clients)
    ours, *others = contenders
    print(f"\n{'Parlour divided by':<26}{'moves/s (range)':>26}{'latency alone (range)':>26}")
    if missed := [target for peer in others for target in _compare(ours, peer)]:
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
