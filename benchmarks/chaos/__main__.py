"""Breaks a stack of its own while games are played on it, then checks the guarantees."""

import argparse
import asyncio
import signal
import sys
from functools import partial

from benchmarks.chaos.report import report
from benchmarks.chaos.run import run
from benchmarks.chaos.verdicts import judge
from parlour_cli.errors import CommandError


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--faults", type=_positive, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--turn-seconds", type=_positive, default=6, help="the turn clock; by default, storms outlast it"
    )
    parser.add_argument("--limit", type=_positive, help="in seconds; by default 120, and 6 for each fault")
    options = parser.parse_args()
    if options.turn_seconds > 86_400:
        parser.error("a turn clock is at most 86400 seconds")
    limit, say = options.limit or 120 + 6 * options.faults, partial(print, file=sys.stderr)
    # A shell starts a background job with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        evidence = asyncio.run(run(options.faults, options.seed, options.turn_seconds, limit, say))
    except (CommandError, KeyboardInterrupt) as error:
        say(str(error) or "Interrupted.")
        return 1
    verdicts = judge(evidence)
    print(*report(evidence, verdicts), sep="\n")
    return 0 if all(verdict.holds for verdict in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
