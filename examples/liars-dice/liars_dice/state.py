"""A game's state, secrets included, and how each event changes it."""

from msgspec import Struct
from msgspec.structs import replace
from parlour_engine.core.events import Event

from liars_dice.events import BidMade, Cups, CupsLifted, DiceRolled


class State(Struct, frozen=True):
    dice_each: int
    wild_ones: bool
    round: int = 0
    cups: Cups = ()
    turn: int = 0
    turn_began_at: int = 0
    bid: BidMade | None = None
    # How the last round ended.
    showdown: tuple[BidMade, CupsLifted] | None = None

    @property
    def dice_held(self) -> tuple[int, ...]:
        return tuple(len(cup) for cup in self.cups)

    @property
    def seats_in_play(self) -> tuple[int, ...]:
        return tuple(seat for seat, cup in enumerate(self.cups) if cup)


def evolve(state: State, event: Event, at: int) -> State:
    match event:
        case DiceRolled():
            return replace(state, round=state.round + 1, cups=event.cups, turn_began_at=at)
        case BidMade():
            return replace(state, bid=event, turn=event.next_seat, turn_began_at=at)
        case CupsLifted() if state.bid:
            cups = tuple(cup[1:] if seat == event.loser else cup for seat, cup in enumerate(state.cups))
            return replace(state, cups=cups, turn=event.next_seat, bid=None, showdown=(state.bid, event))
    raise ValueError(f"{type(event).__name__} cannot happen now")
