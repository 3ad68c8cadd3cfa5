"""Payments, debts and bankruptcy. Nobody ever pays cash that they do not have."""

from parlour_boards.game import events as e
from parlour_boards.game.state import BoardsState
from parlour_engine.core.rules import Script
from parlour_protocol.boards.game import Party, Reason

Play = Script[BoardsState]


def pay(
    play: Play, payer: Party, payee: Party, amount: int, reason: Reason, place: int | None = None
) -> None:
    """Makes a payment that the payer is known to be able to afford."""
    if amount:
        play.emit(e.CashPaid(payer, payee, amount, reason, place))


def charge(
    play: Play, payer: int, payee: Party, amount: int, reason: Reason, place: int | None = None
) -> None:
    """Makes a payment, or records a debt if the payer lacks the cash or has an earlier debt."""
    state = play.state
    if amount and (amount > state.tokens[payer].cash or any(debt.payer == payer for debt in state.debts)):
        play.emit(e.DebtIncurred(state.debts_made + 1, payer, payee, amount, reason, place))
    else:
        pay(play, payer, payee, amount, reason, place)


def fine_collector(state: BoardsState) -> Party:
    """Who gets taxes, fines and what cards charge."""
    return "pot" if state.settings.vacation_cash else "bank"


def collect_debts(play: Play) -> None:
    while debt := _payable(play.state):
        pay(play, debt.payer, debt.payee, debt.amount, debt.reason, debt.position)
        play.emit(e.DebtClosed(debt.id, paid=True))


def is_insolvent(state: BoardsState, seat: int) -> bool:
    debt = state.pressing_debt
    return debt is not None and debt.payer == seat and state.means(seat) < debt.amount


def bankrupt(play: Play, seat: int, resigned: bool) -> None:
    """Puts a player out of the game.

    The first creditor gets what they have, and the bank covers no shortfall.
    """
    state = play.state
    owed = [debt.payee for debt in state.debts if debt.payer == seat]
    creditor: Party = owed[0] if owed else "bank"
    heir = creditor if isinstance(creditor, int) else None
    for place in state.owned_by(seat):
        if state.holdings[place].houses:
            play.emit(e.HousesSold(seat, place, 0))
            pay(play, "bank", seat, state.building_value(place), "building_sale", place)
        play.emit(e.DeedPassed(place, heir))
    pay(play, seat, creditor, play.state.tokens[seat].cash, "bankruptcy")
    if cards := state.tokens[seat].jail_cards:
        play.emit(e.JailCardsPassed(seat, heir, len(cards)))
    play.emit(
        *(e.DebtClosed(debt.id, paid=False) for debt in state.debts if seat in (debt.payer, debt.payee))
    )
    play.emit(e.PlayerBankrupted(seat, creditor, resigned))


def _payable(state: BoardsState) -> e.DebtIncurred | None:
    """The next debt that can be paid. Each player's debts are paid in the order that they arose."""
    first = {debt.payer: debt for debt in reversed(state.debts)}
    return next((debt for debt in first.values() if debt.amount <= state.tokens[debt.payer].cash), None)
