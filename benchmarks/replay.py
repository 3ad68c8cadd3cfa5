"""Offline replay of a log: its rate, and its peak memory as the log grows.

python -m benchmarks.replay [--events 100000 1000000] [--verify]
"""

import argparse
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.filled_log import write_log
from parlour_cli.exports import read_lines
from parlour_replay import replay_all, verify_all

TARGET_RATE = 50_000
# What the allocator and SQLite's caches may add between the smallest log and the largest.
MOST_GROWTH = 1.1
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


def measure(path: Path, verifies: bool) -> tuple[int, float, float]:
    """Events, seconds, and the peak of this process's memory in MiB."""
    began = time.perf_counter()
    if verifies:
        events = sum(verdict.checked for verdict in verify_all(read_lines(path)) if verdict.verified)
    else:
        events = sum(replayed.version for replayed in replay_all(read_lines(path)))
    seconds = time.perf_counter() - began
    return events, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MIB


def main() -> None:
    parser = argparse.ArgumentParser(description="Replays logs of Minesweeper games from a file.")
    parser.add_argument("--events", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--verify", action="store_true", help="time `verify` instead, which has no target")
    options = parser.parse_args()
    rates, peaks = [], []
    # A fresh process for each step, since a peak cannot be reset, and a child inherits its parent's.
    spawn = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as apart:
        for size in sorted(options.events):
            path = Path(scratch, "log.ndjson")
            written = apart.submit(write_log, path, size).result()
            events, seconds, peak = apart.submit(measure, path, options.verify).result()
            if events != written:
                raise SystemExit(f"Only {events:,} of {written:,} events came through.")
            rates.append(events / seconds)
            peaks.append(peak)
            print(
                f"{events:>9,} events in {seconds:5.1f} s: {rates[-1]:>7,.0f} a second, peak {peak:.0f} MiB"
            )
    if not options.verify and min(rates) < TARGET_RATE:
        raise SystemExit(f"Below the target of {TARGET_RATE:,} events a second.")
    if peaks[-1] > peaks[0] * MOST_GROWTH:
        raise SystemExit("Memory grew with the log.")


if __name__ == "__main__":
    main()
