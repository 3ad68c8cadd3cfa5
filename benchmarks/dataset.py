"""`parlour dataset`: decisions a second, two jobs against one, and peak memory as the log grows.

python -m benchmarks.dataset [--only rate|memory] [--kinds KIND ...] [--views] [--public]
"""

import argparse
import json
import subprocess
from itertools import count, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import timed_command
from benchmarks.replay import MOST_GROWTH
from parlour_engine import plugins

TARGET_RATE = 2_000
TARGET_SPEEDUP = 1.7
# Enough different games that no cache holds them all. A longer log repeats them under new ids.
_GAMES = 100


class Run(NamedTuple):
    decisions: int
    cost: timed_command.Cost


def simulate(kind: str, path: Path) -> None:
    arguments = ("simulate", kind, "--games", str(_GAMES), "--seed", "1", "--output", str(path))
    subprocess.run([*timed_command.PARLOUR, *arguments], check=True, stdout=subprocess.DEVNULL)


def repeat(games: Path, path: Path, events: int) -> int:
    """Writes whole games until there are so many events. Gives their number."""
    written = 0
    with path.open("w", encoding="utf-8") as log:
        for copy in count():
            with games.open(encoding="utf-8") as source:
                for game, lines in groupby(source, lambda line: json.loads(line)["stream"]):
                    if written >= events:
                        return written
                    renamed = [line.replace(f'"{game}"', f'"{game}-{copy}"') for line in lines]
                    log.writelines(renamed)
                    written += len(renamed)
    raise AssertionError


def measure(log: Path, jobs: int, flags: list[str]) -> Run:
    arguments = ("dataset", str(log), "--output", str(log.with_name("tables")), "--jobs", str(jobs), *flags)
    printed, cost = timed_command.run(arguments, "parlour dataset did not use every game.")
    [decisions] = (line.split()[-1] for line in printed.splitlines() if "decisions.parquet" in line)
    return Run(int(decisions.replace(",", "")), cost)


def rate(games: Path, events: int, flags: list[str]) -> list[str]:
    """Prints the figures, and gives the targets that were missed."""
    repeat(games, log := games.with_name("log.ndjson"), events)
    one, two = measure(log, 1, flags), measure(log, 2, flags)
    heading = f"{games.stem}: {one.decisions:,} decisions."
    speed, speedup = timed_command.report_rate(one.decisions, one.cost, two.cost, heading)
    missed = {
        f"{games.stem} is below {TARGET_RATE:,} decisions a second.": speed < TARGET_RATE and not flags,
        f"{games.stem} gains less than {TARGET_SPEEDUP} times from two jobs.": speedup < TARGET_SPEEDUP,
    }
    return [target for target, is_missed in missed.items() if is_missed]


def memory(games: Path, sizes: list[int], flags: list[str]) -> list[str]:
    peaks = []
    for size in sorted(sizes):
        events = repeat(games, log := games.with_name("log.ndjson"), size)
        peaks.append(measure(log, 1, flags).cost.peak_mib)
        print(f"{games.stem}: {events:,} events, peak {peaks[-1]:.0f} MiB with one job.")
    return [f"{games.stem}'s memory grew with the log."] if peaks[-1] > peaks[0] * MOST_GROWTH else []


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs `parlour dataset` on simulated games.")
    parser.add_argument("--only", choices=("rate", "memory"))
    parser.add_argument("--kinds", nargs="+", default=plugins.installed_kinds())
    parser.add_argument("--rate-events", type=int, default=300_000, help="the log for the rates")
    parser.add_argument(
        "--events", type=int, nargs="+", default=[100_000, 1_000_000], help="those for memory"
    )
    for flag in ("--views", "--public"):
        parser.add_argument(flag, action="append_const", const=flag, dest="flags", default=[])
    options = parser.parse_args()
    missed = []
    with TemporaryDirectory() as scratch:
        for kind in options.kinds:
            simulate(kind, games := Path(scratch, f"{kind}.ndjson"))
            if options.only != "memory":
                missed += rate(games, options.rate_events, options.flags)
            if options.only != "rate":
                missed += memory(games, options.events, options.flags)
    if missed:
        raise SystemExit(" ".join(missed))


if __name__ == "__main__":
    main()
