"""A cache for a function of one large, unchanging value."""

from collections.abc import Callable
from typing import TypeVar

A = TypeVar("A")
R = TypeVar("R")


def by_identity(function: Callable[[A], R], size: int) -> Callable[[A], R]:
    """Keeps the latest results by the argument's identity, so nothing is hashed or compared."""
    # Keeping the argument stops its id from being given to another object.
    kept: dict[int, tuple[A, R]] = {}

    def cached(argument: A) -> R:
        if (found := kept.get(id(argument))) is None:
            if len(kept) >= size:
                del kept[next(iter(kept))]
            found = kept[id(argument)] = argument, function(argument)
        return found[1]

    return cached
