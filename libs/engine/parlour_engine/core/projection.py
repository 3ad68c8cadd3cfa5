"""Projections: a game's statistics. They follow from the log alone, so they can be rebuilt at any time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from parlour_engine.core.events import Data, Event, Recorded
from parlour_engine.core.match import Match

RECORDS = "records"
WINS = "wins"
# Under RECORDS: games that were begun and have not ended, for a projection that counts those as played.
UNFINISHED = "unfinished"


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

    `opening` is the game's first two events. `table` is the game's state after this event's command, where
    the projection `needs_table`, and otherwise None.
    """

    game: str
    record: Recorded
    opening: Sequence[Event]
    table: Match[Any] | None


class Projection(ABC):
    # The events that it reads, and those of them for which it needs `Occasion.table`, which costs a load.
    reads: Sequence[type[Event]]
    reads_table_at: Sequence[type[Event]] = ()
    # Whether it is also given the last event of each command that ends a game, with `Occasion.table`.
    reads_endings = False

    def needs_table(self, event: Event, _opening: Sequence[Event], /) -> bool:
        return type(event) in self.reads_table_at

    def needs_table_after(self, _previous: Event, _event: Event, /) -> bool:
        """Whether it still does, where the last event that it read in this game is at hand."""
        return True

    @abstractmethod
    def count(self, occasion: Occasion) -> Iterable[Tally | Best]: ...


class Results(Projection):
    """The default projection: wins by seat, and players' records. An abandoned game counts for neither."""

    reads = ()
    reads_endings = True

    def count(self, occasion: Occasion) -> Iterable[Tally]:
        table = occasion.table
        return results(table, "default") if table and not table.abandoned else ()


def results(table: Match[Any], ruleset: str) -> Iterator[Tally]:
    """The tallies of a finished game: its players' records, and the wins by seat."""
    winners, seating = table.ending.winners if table.ending else (), table.settings.seating
    players, seats = dict(enumerate(table.starters)), len(table.starters)
    if seating.starts == "open":  # People come and go, so it is those who are there at the end.
        players, seats = {number: seat.player for number, seat in table.seats.items()}, seating.most
    scope = f"{ruleset}/{seats}"
    yield Tally(WINS, scope, "games")
    yield from (Tally(WINS, scope, str(seat)) for seat in winners)
    for seat, player in players.items():
        if player is not None:
            yield from result(player, seat in winners and table.seats[seat].player == player)


def result(player: str, has_won: bool) -> Iterator[Tally]:
    yield Tally(RECORDS, player, "played")
    if has_won:
        yield Tally(RECORDS, player, "won")
