"""Projections: a game's statistics. They follow from the log alone, so they can be rebuilt at any time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from parlour_engine.core.events import Data, Event, Recorded
from parlour_engine.core.match import Match

RECORDS = "records"
WINS = "wins"


class Tally(Struct, frozen=True):
    """An amount to add to the total under this projection, scope and key."""

    projection: str
    scope: str
    key: str
    amount: int = 1


class Best(Struct, frozen=True):
    """A candidate for the best score under its key. Lower is better, and the earlier wins a tie."""

    projection: str
    scope: str
    key: str
    score: int
    detail: Data


class Occasion(Struct, frozen=True):
    """One event for a projection to count, with its context.

    `opening` is the game's first two events. `table` is the game's state after this event's command, for
    the types in `reads_table_at`, and otherwise None.
    """

    game: str
    record: Recorded
    opening: Sequence[Event]
    table: Match[Any] | None


class Projection(ABC):
    # The events that it reads, and those of them for which it needs `Occasion.table`, which costs a load.
    reads: Sequence[type[Event]]
    reads_table_at: Sequence[type[Event]] = ()

    @abstractmethod
    def count(self, occasion: Occasion) -> Iterable[Tally | Best]: ...


def results(table: Match[Any], ruleset: str) -> Iterator[Tally]:
    """The tallies of a finished game: its players' records, and the wins by seat."""
    winners = table.ending.winners if table.ending else ()
    scope = f"{ruleset}/{len(table.starters)}"
    yield Tally(WINS, scope, "games")
    yield from (Tally(WINS, scope, str(seat)) for seat in winners)
    for seat, player in enumerate(table.starters):
        if player is not None:
            yield from result(player, seat in winners and table.seats[seat].player == player)


def result(player: str, has_won: bool) -> Iterator[Tally]:
    yield Tally(RECORDS, player, "played")
    if has_won:
        yield Tally(RECORDS, player, "won")
