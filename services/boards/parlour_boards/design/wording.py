"""Names and square numbers, as messages to a designer give them."""

from collections.abc import Sequence
from itertools import groupby


def quoted(name: str) -> str:
    return f"“{name}”"


def numbered(noun: str, places: Sequence[int]) -> str:
    """Sorted positions as text, such as "squares 1, 4 to 8"."""
    runs = [
        [place for _, place in run] for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0])
    ]
    listed = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return f"{noun}{'s' if len(places) > 1 else ''} {listed}"
