"""Load scenarios: how `parlour bench` sets a game up, and how its players choose moves."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec import Raw, Struct


class RawSnapshot(Struct):
    """Part of a snapshot. The view and the commands stay JSON, so a scenario parses only what it needs."""

    kind: str
    id: str
    version: int
    status: str
    seat: int | None
    view: Raw
    legal: list[Raw]


def any_legal(snapshot: RawSnapshot) -> Raw | None:
    return random.choice(snapshot.legal) if snapshot.legal else None


@dataclass(frozen=True)
class Scenario:
    """`options` and the commands that `choose` gives are JSON data. It gives None to wait for an update."""

    options: Mapping[str, object] = field(default_factory=dict)
    choose: Callable[[RawSnapshot], object | None] = any_legal
    # For a game that need never end: a player moves on to a new one after this many moves.
    most_moves: int | None = None
