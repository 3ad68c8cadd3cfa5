"""How fast `parlour events export` is, and how much memory it takes: python -m benchmarks.export"""

import argparse
import os
import subprocess
import sys
import time
from itertools import islice, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.filled_log import write_log
from benchmarks.local_stack import local_stack
from parlour_cli.exports import read_lines

_TARGET_RATE = 50_000
_MOST_GROWTH = 1.2
_FORMATS = ("ndjson", "csv", "parquet")
# A child's peak counts its parent's memory at the fork, so the command is started by a small process.
_MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _parlour(data: Path, *arguments: object) -> tuple[float, float]:
    """Runs the command. Returns its seconds, start-up included, and its peak MiB."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
    command = [sys.executable, "-m", "parlour_cli", *map(str, arguments), f"--data={data}"]
    began = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", _MEASURE, *command], env=env)
    return time.perf_counter() - began, int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def _show(what: str, events: int, seconds: float, peak: float) -> None:
    print(f"{what:<16}{events:>11,}{seconds:>9.1f}{events / seconds:>11,.0f}{peak:>10.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[100_000, 1_000_000])
    sizes = sorted(parser.parse_args().events)
    rates: dict[str, float] = {}
    peaks: dict[str, list[float]] = {name: [] for name in _FORMATS}
    with TemporaryDirectory(prefix="parlour-export-") as scratch, local_stack() as stack:
        log, data = Path(scratch, "log.ndjson"), stack.folder.path
        written = write_log(log, sizes[-1])
        print(f"{'':<16}{'events':>11}{'seconds':>9}{'a second':>11}{'peak MiB':>10}")
        _show("import", written, *_parlour(data, "events", "import", log))
        # Also lets the projections catch up, which would otherwise compete with the exports.
        _show("rebuild", written, *_parlour(data, "projections", "rebuild", "minesweeper"))
        for size in sizes:
            for name in _FORMATS:
                output = Path(scratch, f"export.{name}")
                seconds, peak = _parlour(
                    data, "events", "export", "minesweeper", f"--limit={size}", "-o", output
                )
                if any(a != b for a, b in zip_longest(islice(read_lines(log), size), read_lines(output))):
                    raise SystemExit(f"The {name} export differs from the log.")
                output.unlink()
                _show(f"export {name}", size, seconds, peak)
                rates[name] = size / seconds
                peaks[name].append(peak)
    missed = [f"{name} is under {_TARGET_RATE:,} a second" for name in _FORMATS if rates[name] < _TARGET_RATE]
    missed += [
        f"{name} takes more memory" for name, each in peaks.items() if each[-1] > each[0] * _MOST_GROWTH
    ]
    if missed:
        raise SystemExit(f"At {sizes[-1]:,} events, {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
