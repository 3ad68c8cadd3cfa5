"""Timing a `parlour` command whole, with its start-up and its output."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from typing import NamedTuple

from benchmarks.replay import MAXRSS_PER_MIB

PARLOUR = (sys.executable, "-m", "parlour_cli")


class Cost(NamedTuple):
    """The peak is that of the command's largest process."""

    seconds: float
    cpu_seconds: float
    peak_mib: float


def run(arguments: Iterable[str], failure: str) -> tuple[str, Cost]:
    """What it printed, and what it cost. If it fails, the benchmark ends with the message."""
    began = time.perf_counter()
    with subprocess.Popen([*PARLOUR, *arguments], stdout=subprocess.PIPE, text=True) as command:
        _, status, used = os.wait4(command.pid, 0)
        seconds, printed = time.perf_counter() - began, command.communicate()[0]
    if status:
        raise SystemExit(failure)
    return printed, Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / MAXRSS_PER_MIB)


def report_rate(count: int, one: Cost, two: Cost, heading: str) -> tuple[float, float]:
    """Prints and gives the rate with one job, and how many times as fast two jobs are."""
    speed, speedup = count / one.seconds, one.seconds / two.seconds
    print(
        f"{heading} One job: {speed:,.0f} a second ({count / one.cpu_seconds:,.0f} by CPU time). "
        f"Two jobs: {speedup:.2f} times as fast, "
        f"for {two.cpu_seconds / one.cpu_seconds:.2f} times the CPU time.",
        flush=True,
    )
    return speed, speedup
