"""What each viewer is shown: their own dice, and everyone's once the cups are lifted."""

from parlour_engine.core.events import Data, Event, pick
from parlour_protocol.wire import Wire

from liars_dice.events import BidMade, Cups, CupsLifted, DiceRolled
from liars_dice.state import State


class BidView(Wire):
    seat: int
    count: int
    face: int


class ShowdownView(Wire):
    bid: BidView
    cups: Cups
    found: int
    loser: int


class DiceView(Wire):
    wild_ones: bool
    turn: int
    dice_held: tuple[int, ...]
    own_dice: tuple[int, ...]
    bid: BidView | None
    showdown: ShowdownView | None


def view(state: State, seat: int | None) -> DiceView:
    return DiceView(
        wild_ones=state.wild_ones,
        turn=state.turn,
        dice_held=state.dice_held,
        own_dice=_own_dice(state.cups, seat),
        bid=_bid(state.bid) if state.bid else None,
        showdown=_showdown(*state.showdown) if state.showdown else None,
    )


def show(event: Event, seat: int | None) -> Data:
    match event:
        case DiceRolled():
            return {"ownDice": _own_dice(event.cups, seat)}
        case BidMade():
            return pick(event, "seat", "count", "face")
        case CupsLifted():
            return pick(event, "seat", "cups", "found", "loser")
    return {}


def _own_dice(cups: Cups, seat: int | None) -> tuple[int, ...]:
    """A spectator has none, and nor has anyone before the first roll."""
    return cups[seat] if cups and seat is not None else ()


def _bid(bid: BidMade) -> BidView:
    return BidView(seat=bid.seat, count=bid.count, face=bid.face)


def _showdown(bid: BidMade, lifted: CupsLifted) -> ShowdownView:
    return ShowdownView(bid=_bid(bid), cups=lifted.cups, found=lifted.found, loser=lifted.loser)
