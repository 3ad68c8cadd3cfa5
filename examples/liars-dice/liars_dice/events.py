"""What can happen in a game."""

from parlour_engine.core.events import Event

# The dice under each seat's cup. A player who is out has none.
Cups = tuple[tuple[int, ...], ...]


class DiceRolled(Event, frozen=True):
    cups: Cups


class BidMade(Event, frozen=True):
    seat: int
    count: int
    face: int
    next_seat: int


class CupsLifted(Event, frozen=True):
    """A seat challenged the bid. `found` dice counted towards it, and `loser` gives up a die."""

    seat: int
    cups: Cups
    found: int
    loser: int
    next_seat: int
