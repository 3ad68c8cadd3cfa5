"""Names and square numbers, as messages to a designer give them."""

from collections.abc import Iterable, Sequence
from itertools import groupby


def quoted(name: str) -> str:
    return f"“{name}”"


def runs(places: Iterable[int]) -> list[list[int]]:
    """Sorted positions, split wherever one is skipped."""
    grouped = groupby(enumerate(places), lambda pair: pair[1] - pair[0])
    return [[place for _, place in run] for _, run in grouped]


def numbered(noun: str, places: Sequence[int]) -> str:
    """Sorted positions as text, such as "squares 1, 4 to 8"."""
    parts = (f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs(places))
    return f"{noun}{'s' if len(places) > 1 else ''} {', '.join(parts)}"
