"""`parlour simulate`: moves a second, two jobs against one, and peak memory as the output grows.

python -m benchmarks.simulate [--only rate|memory] [--tables NAME ...]
"""

import argparse
import filecmp
import json
import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import timed_command
from benchmarks.replay import MOST_GROWTH

TARGET_RATE = 3_000
TARGET_SPEEDUP = 1.7
TABLES = {
    "minesweeper-beginner": {"level": "beginner"},
    "minesweeper-expert": {"level": "expert"},
    "jackaroo-quick": {"playerCount": 4, "ruleset": "quick"},
    "jackaroo-classic": {"playerCount": 4, "ruleset": "classic"},
    "boards-classic": {"maxPlayers": 4},
}
# Played first, to learn how many games make a run of the size wanted.
_SAMPLE_GAMES = 20


class Run(NamedTuple):
    moves: int
    events: int
    cost: timed_command.Cost


def measure(table: str, games: int, jobs: int, output: Path) -> Run:
    flags = {"options": json.dumps(TABLES[table]), "games": games, "jobs": jobs, "output": output}
    arguments = ["simulate", table.partition("-")[0], "--json"]
    arguments += (f"--{flag}={value}" for flag, value in flags.items())
    printed, cost = timed_command.run(arguments, f"Not every game of {table} ended.")
    counts = json.loads(printed)
    return Run(counts["moves"], counts["events"], cost)


def rate(table: str, games: int, scratch: Path) -> list[str]:
    """Prints the figures, and gives the targets that were missed."""
    outputs = [scratch / "one.ndjson", scratch / "two.ndjson"]
    one, two = (measure(table, games, jobs, output) for jobs, output in enumerate(outputs, 1))
    heading = f"{table}: {games:,} games, {one.moves:,} moves."
    speed, speedup = timed_command.report_rate(one.moves, one.cost, two.cost, heading)
    missed = {
        f"{table} is below {TARGET_RATE:,} moves a second.": speed < TARGET_RATE,
        f"{table} gains less than {TARGET_SPEEDUP} times from two jobs.": speedup < TARGET_SPEEDUP,
        f"{table}'s output depends on the jobs.": not filecmp.cmp(outputs[0], outputs[1], shallow=False),
    }
    return [target for target, is_missed in missed.items() if is_missed]


def memory(table: str, sizes: list[int], scratch: Path) -> list[str]:
    runs = [measure(table, games, 2, scratch / "one.ndjson") for games in sorted(sizes)]
    peaks = ", ".join(f"{run.cost.peak_mib:.0f} MiB at {run.events:,} events" for run in runs)
    print(f"{table}: with two jobs, the peak is {peaks}.", flush=True)
    has_grown = runs[-1].cost.peak_mib > runs[0].cost.peak_mib * MOST_GROWTH
    return [f"{table}'s memory grew."] if has_grown else []


def main() -> None:
    parser = argparse.ArgumentParser(description="Times `parlour simulate`, with the games' own bots.")
    parser.add_argument("--only", choices=("rate", "memory"))
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=[*TABLES])
    parser.add_argument("--moves", type=int, default=100_000, help="for the rates")
    parser.add_argument("--events", type=int, nargs="+", default=[100_000, 1_000_000], help="for memory")
    options, missed = parser.parse_args(), []
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        for table in options.tables:
            sample = measure(table, _SAMPLE_GAMES, 1, scratch / "one.ndjson")
            if options.only != "memory":
                missed += rate(table, math.ceil(_SAMPLE_GAMES * options.moves / sample.moves), scratch)
            if options.only != "rate":
                sizes = [math.ceil(_SAMPLE_GAMES * events / sample.events) for events in options.events]
                missed += memory(table, sizes, scratch)
    if missed:
        raise SystemExit(" ".join(missed))


if __name__ == "__main__":
    main()
