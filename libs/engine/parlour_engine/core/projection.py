"""What a game counts for analysts. It follows from the log alone, so it can be made again at any time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from parlour_engine.core.events import Data, Event, Recorded
from parlour_engine.core.table import Table

RECORDS = "records"
WINS = "wins"


class Tally(Struct, frozen=True):
    """Adds to a total."""

    projection: str
    scope: str
    key: str
    amount: int = 1


class Best(Struct, frozen=True):
    """Is kept if no earlier score under its key is as low."""

    projection: str
    scope: str
    key: str
    score: int
    detail: Data


class Occasion(Struct, frozen=True):
    """`opening` is the game's first two events, and `table` its state after this event's command."""

    game: str
    record: Recorded
    opening: Sequence[Event]
    table: Table[Any] | None


class Projection(ABC):
    # The events that it reads, and those of them for which it needs the table, which costs a load.
    reads: Sequence[type[Event]]
    reads_table_at: Sequence[type[Event]] = ()

    @abstractmethod
    def count(self, occasion: Occasion) -> Iterable[Tally | Best]: ...


def results(table: Table[Any], ruleset: str) -> Iterator[Tally]:
    """A finished game's part in its players' records, and in the wins by seat."""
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
