"""What a play-test of a board is asked to do, and what it finds."""

from typing import Annotated, Literal

from pydantic import Field

from parlour_protocol.boards.actions import Definition, Money
from parlour_protocol.boards.game import MAX_PLAYERS
from parlour_protocol.queries import SnapshotQuery

Verdict = Literal["above", "below", "unclear"]


class PlaytestQuery(SnapshotQuery):
    players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)] = 4
    games: Annotated[int, Field(ge=1, le=1_000)] = 200
    seed: Annotated[int, Field(ge=0, lt=10**9)] = 0
    starting_cash: Money = 1500
    max_rounds: Annotated[int, Field(ge=1, le=1_000)] = 200
    allow_gaps: bool = False


class Percentage(Definition):
    """`count` games of `total`, as a `percent` with its 95% confidence interval."""

    count: int
    total: int
    percent: float
    low: float
    high: float


class WinRate(Percentage):
    """`verdict` compares it with an even share, and allows for how many seats or sets were compared."""

    verdict: Verdict


class PlaytestEndings(Definition):
    """At the `round_limit` the richest wins. A game that was `cut_off` as too much work has no winner."""

    bankruptcy: Percentage
    round_limit: Percentage
    cut_off: Percentage


class PlaytestLength(Definition):
    """Rounds until one player is left. A figure is null if it lies beyond where games were stopped.

    `median_low` and `median_high` are the median's 95% confidence interval, and null with too few games.
    """

    p10: int | None
    median: int | None
    p90: int | None
    median_low: int | None
    median_high: int | None


class PlaytestSet(Definition):
    """`wins` is of the games in which someone completed the set before anyone was bankrupt."""

    name: str
    color: str | None
    positions: list[int]
    wins: WinRate


class Playtest(Definition):
    """The games played so far. Until it is `done`, the same request plays more.

    `seats` is in order of play. It and `sets` count only games with one winner. The best set comes first.
    """

    version: int
    done: bool
    progress: Annotated[float, Field(ge=0, le=1)]
    played: int
    endings: PlaytestEndings
    rounds: PlaytestLength
    seats: list[WinRate]
    sets: list[PlaytestSet]
    assumptions: list[str]
