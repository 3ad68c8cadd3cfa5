"""Trades. Anyone may propose one at any time, and play goes on while it waits for its answer."""

from parlour_boards.game import events as e
from parlour_boards.game.ledger import Play, pay
from parlour_boards.game.movement import JAIL_FINE
from parlour_boards.game.state import BoardsState
from parlour_protocol.boards.game import AnswerTrade, Bundle, ProposeTrade
from parlour_protocol.errors import Code, Refusal

_PROPOSALS_A_ROUND = 10


def propose(play: Play, seat: int, command: ProposeTrade) -> None:
    state = play.state
    token = state.tokens[seat]
    if token.proposal_round == state.round and token.proposals >= _PROPOSALS_A_ROUND:
        raise Refusal(Code.INVALID_MOVE, f"You may propose {_PROPOSALS_A_ROUND} trades a round.")
    if command.to not in state.solvent_from(seat)[1:]:
        raise Refusal(Code.INVALID_MOVE, "A trade must be with another player who is still in the game.")
    if command.give == command.take == Bundle():
        raise Refusal(Code.INVALID_MOVE, "That trade has nothing in it.")
    give, take = _goods(command.give), _goods(command.take)
    terms = e.TradeProposed(
        state.trades_made + 1, seat, command.to, give, take, _mortgaged(state, give, take)
    )
    if fault := _fault(state, terms):
        raise Refusal(Code.INVALID_MOVE, fault)
    play.emit(
        *(e.TradeClosed(old.terms.id, "cancelled") for old in state.trades if old.terms.proposer == seat)
    )
    play.emit(terms)


def answer(play: Play, seat: int, command: AnswerTrade) -> None:
    state = play.state
    terms = next((trade.terms for trade in state.trades if trade.terms.id == command.trade_id), None)
    if terms is None:
        raise Refusal(Code.INVALID_MOVE, "That trade is no longer open.")
    if seat != (terms.proposer if command.type == "CANCEL_TRADE" else terms.to):
        raise Refusal(
            Code.INVALID_MOVE, "Only its proposer may cancel a trade, and only the other party answer it."
        )
    if command.type != "ACCEPT_TRADE":
        play.emit(e.TradeClosed(terms.id, "cancelled" if command.type == "CANCEL_TRADE" else "rejected"))
        return
    if reason := refusal_to_accept(state, terms):
        raise Refusal(Code.INVALID_MOVE, reason)
    play.emit(e.TradeClosed(terms.id, "accepted"))
    for giver, taker, goods in _sides(terms):
        pay(play, giver, taker, goods.cash, "trade")
        play.emit(*(e.DeedPassed(place, taker) for place in goods.properties))
        if goods.jail_cards:
            play.emit(e.JailCardsPassed(giver, taker, goods.jail_cards))


def refusal_to_accept(state: BoardsState, terms: e.TradeProposed) -> str | None:
    def raises(goods: e.Goods) -> int:
        return goods.cash + sum(map(state.mortgage_value, goods.properties))

    def worth(goods: e.Goods) -> int:
        return goods.cash + JAIL_FINE * goods.jail_cards + sum(map(state.equity, goods.properties))

    for seat, gives, gets in ((terms.proposer, terms.give, terms.take), (terms.to, terms.take, terms.give)):
        if (
            state.auction
            and state.auction.leader == seat
            and state.tokens[seat].cash - gives.cash < state.auction.bid
        ):
            return "That cash is pledged to a bid."
        owed = sum(debt.amount for debt in state.debts if debt.payer == seat)
        is_a_loss = raises(gets) < raises(gives) or worth(gets) < worth(gives)
        if is_a_loss and state.means(seat) + raises(gets) - raises(gives) < owed:
            return "A player in debt cannot give away what their creditor would get."
    return None


def lapse_changed(play: Play) -> None:
    """Closes trades whose contents have changed, so an open one can be accepted exactly as proposed."""
    state = play.state
    for terms in (trade.terms for trade in state.trades):
        if (
            state.ending
            or _fault(state, terms)
            or _mortgaged(state, terms.give, terms.take) != terms.mortgaged
        ):
            play.emit(e.TradeClosed(terms.id, "lapsed"))


def _fault(state: BoardsState, terms: e.TradeProposed) -> str | None:
    for giver, _, goods in _sides(terms):
        token, whose = state.tokens[giver], "You do" if giver == terms.proposer else "They do"
        if token.is_bankrupt or token.cash < goods.cash or len(token.jail_cards) < goods.jail_cards:
            return f"{whose} not have that much cash, or that many jail cards."
        for place in goods.properties:
            if state.owner(place) != giver:
                return f"{whose} not own position {place}."
            if any(held.houses for held in state.in_set(place)):
                return f"Position {place} cannot be traded while its set has buildings."
    return None


def _sides(terms: e.TradeProposed) -> tuple[tuple[int, int, e.Goods], ...]:
    return (terms.proposer, terms.to, terms.give), (terms.to, terms.proposer, terms.take)


def _goods(bundle: Bundle) -> e.Goods:
    return e.Goods(bundle.cash, tuple(sorted(set(bundle.properties))), bundle.jail_cards)


def _mortgaged(state: BoardsState, give: e.Goods, take: e.Goods) -> tuple[int, ...]:
    places = give.properties + take.properties
    return tuple(place for place in places if place in state.holdings and state.holdings[place].is_mortgaged)
