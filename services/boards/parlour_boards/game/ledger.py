"""Payments, debts and bankruptcy. Nobody ever pays cash that they do not have."""

from parlour_boards.game import events as e
from parlour_boards.game.state import Town
from parlour_engine.core.rules import Script
from parlour_protocol.boards.game import Party, Reason

Play = Script[Town]


def pay(
    play: Play, payer: Party, payee: Party, amount: int, reason: Reason, place: int | None = None
) -> None:
    """For a payment that is known to be covered."""
    if amount:
        play.emit(e.CashPaid(payer, payee, amount, reason, place))


def charge(
    play: Play, payer: int, payee: Party, amount: int, reason: Reason, place: int | None = None
) -> None:
    """What cannot be paid now, or must wait behind an earlier debt, is owed."""
    town = play.state
    if amount and (amount > town.tokens[payer].cash or any(debt.payer == payer for debt in town.debts)):
        play.emit(e.DebtIncurred(town.debts_made + 1, payer, payee, amount, reason, place))
    else:
        pay(play, payer, payee, amount, reason, place)


def fine_collector(town: Town) -> Party:
    """Who gets taxes, fines and what cards charge."""
    return "pot" if town.settings.vacation_cash else "bank"


def collect_debts(play: Play) -> None:
    while debt := _payable(play.state):
        pay(play, debt.payer, debt.payee, debt.amount, debt.reason, debt.position)
        play.emit(e.DebtClosed(debt.id, paid=True))


def is_hopeless(town: Town, seat: int) -> bool:
    debt = town.pressing_debt
    return debt is not None and debt.payer == seat and town.means(seat) < debt.amount


def bankrupt(play: Play, seat: int, resigned: bool) -> None:
    """The first creditor gets what there is, and no more: the bank makes good nobody's debt."""
    town = play.state
    owed = [debt.payee for debt in town.debts if debt.payer == seat]
    creditor: Party = owed[0] if owed else "bank"
    heir = creditor if isinstance(creditor, int) else None
    for place in town.owned_by(seat):
        if town.holdings[place].houses:
            play.emit(e.HousesSold(seat, place, 0))
            pay(play, "bank", seat, town.building_value(place), "building_sale", place)
        play.emit(e.DeedPassed(place, heir))
    pay(play, seat, creditor, play.state.tokens[seat].cash, "bankruptcy")
    if cards := town.tokens[seat].jail_cards:
        play.emit(e.JailCardsPassed(seat, heir, len(cards)))
    play.emit(*(e.DebtClosed(debt.id, paid=False) for debt in town.debts if seat in (debt.payer, debt.payee)))
    play.emit(e.PlayerBankrupted(seat, creditor, resigned))


def _payable(town: Town) -> e.DebtIncurred | None:
    """Each player's debts are paid in the order that they arose."""
    first = {debt.payer: debt for debt in reversed(town.debts)}
    return next((debt for debt in first.values() if debt.amount <= town.tokens[debt.payer].cash), None)
