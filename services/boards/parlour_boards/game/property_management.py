"""Building, selling and mortgaging. Each has one check, which serves `legal` and the command alike."""

from collections.abc import Callable, Iterator

from parlour_boards.design.playable_board import HOTEL, Deed
from parlour_boards.game import events as e
from parlour_boards.game.ledger import Play, pay
from parlour_boards.game.state import BoardsState
from parlour_protocol.boards.game import Manage

_INTEREST_PERCENT = 10
_SPENDING_PHASES = ("roll", "end_turn")


def refusal_reason(state: BoardsState, seat: int, action: str, place: int) -> str | None:
    """Why the seat to act may not take this action, or None if it may."""
    if state.owner(place) != seat:
        return "You do not own that square."
    if action in ("BUILD", "UNMORTGAGE") and state.phase not in _SPENDING_PHASES:
        return "You can only raise money now, not spend it."
    return _CHECKS[action](state, seat, place)


def allowed(state: BoardsState, seat: int) -> Iterator[tuple[str, int]]:
    """Each action that the seat to act may take, with its square."""
    may_spend = state.phase in _SPENDING_PHASES
    for place in state.owned_by(seat):
        held = state.holdings[place]
        spending = "UNMORTGAGE" if held.is_mortgaged else "BUILD"
        if may_spend and not _CHECKS[spending](state, seat, place):
            yield spending, place
        raising = "SELL_HOUSE" if held.houses else "MORTGAGE"
        if not held.is_mortgaged and not _CHECKS[raising](state, seat, place):
            yield raising, place


def carry_out(play: Play, seat: int, command: Manage) -> None:
    state, place = play.state, command.position
    deed, houses = state.playable_board.deeds[place], state.holdings[place].houses
    match command.type:
        case "BUILD":
            pay(play, seat, "bank", deed.cost_of(houses + 1), "building", place)
            play.emit(e.HouseBuilt(seat, place, houses + 1))
        case "SELL_HOUSE":
            # A hotel gives way to four houses, or to as many as the bank has.
            supply = state.supply()
            left = min(houses - 1, supply[0]) if supply and houses == HOTEL else houses - 1
            play.emit(e.HousesSold(seat, place, left))
            pay(play, "bank", seat, state.building_value(place, down_to=left), "building_sale", place)
        case "MORTGAGE":
            play.emit(e.PropertyMortgaged(seat, place))
            pay(play, "bank", seat, deed.mortgage, "mortgage", place)
        case "UNMORTGAGE":
            pay(play, seat, "bank", redemption(deed), "redemption", place)
            play.emit(e.MortgageLifted(seat, place))


def redemption(deed: Deed) -> int:
    """The mortgage and its interest, rounded up."""
    return deed.mortgage - (-deed.mortgage * _INTEREST_PERCENT // 100)


def _check_build(state: BoardsState, seat: int, place: int) -> str | None:
    deed, houses = state.playable_board.deeds[place], state.holdings[place].houses
    if deed.kind != "street":
        return f"Nothing can be built on a {deed.kind}."
    if not state.has_set(seat, place):
        return "You need the whole set to build."
    if houses == HOTEL:
        return "That street has its hotel."
    streets = state.in_set(place)
    if any(street.is_mortgaged for street in streets):
        return "Nothing can be built while any of the set is mortgaged."
    if state.settings.even_building and houses > min(street.houses for street in streets):
        return "Build evenly: another street of the set has fewer houses."
    if state.tokens[seat].cash < deed.cost_of(houses + 1):
        return f"That costs {deed.cost_of(houses + 1)}, which is more than you have."
    is_hotel = houses + 1 == HOTEL
    if (supply := state.supply()) and not supply[is_hotel]:
        return f"The bank has no {'hotels' if is_hotel else 'houses'} left."
    return None


def _check_sell(state: BoardsState, _seat: int, place: int) -> str | None:
    houses = state.holdings[place].houses
    if not houses:
        return "Nothing is built there."
    if state.settings.even_building and houses < max(street.houses for street in state.in_set(place)):
        return "Sell evenly: another street of the set has more houses."
    return None


def _check_mortgage(state: BoardsState, _seat: int, place: int) -> str | None:
    if not state.settings.mortgages:
        return "This game has no mortgages."
    if state.holdings[place].is_mortgaged:
        return "That is mortgaged already."
    return "Sell the set's buildings first." if any(held.houses for held in state.in_set(place)) else None


def _check_unmortgage(state: BoardsState, seat: int, place: int) -> str | None:
    if not state.holdings[place].is_mortgaged:
        return "That is not mortgaged."
    cost = redemption(state.playable_board.deeds[place])
    return f"That costs {cost}, which is more than you have." if state.tokens[seat].cash < cost else None


_CHECKS: dict[str, Callable[[BoardsState, int, int], str | None]] = {
    "BUILD": _check_build,
    "UNMORTGAGE": _check_unmortgage,
    "SELL_HOUSE": _check_sell,
    "MORTGAGE": _check_mortgage,
}
