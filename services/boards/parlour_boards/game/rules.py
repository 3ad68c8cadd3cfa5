"""What each seat may do now, what that does, and what follows by itself."""

from collections.abc import Iterator
from functools import cache
from itertools import starmap
from typing import Any

from parlour_boards.game import events as e
from parlour_boards.game import ledger, movement, property_management, sales, trades
from parlour_boards.game.ledger import Play
from parlour_boards.game.state import BoardsState
from parlour_protocol.boards import game as c
from parlour_protocol.errors import Code, Refusal

_WAITING_FOR: dict[c.Phase, str] = {
    "roll": "a roll",
    "buy": "an answer to the offer",
    "auction": "a bid",
    "debt": "a debt to be settled",
    "end_turn": "the turn to be ended",
}
_PHASE_OF: dict[str, c.Phase] = {
    **dict.fromkeys(("ROLL", "PAY_FINE", "USE_JAIL_CARD"), "roll"),
    **dict.fromkeys(("BUY", "DECLINE"), "buy"),
    **dict.fromkeys(("BID", "PASS"), "auction"),
    "DECLARE_BANKRUPTCY": "debt",
    "END_TURN": "end_turn",
}


def begin(play: Play, seats: int) -> None:
    play.emit(e.TokensPlaced(seats))
    for seat in range(seats):
        ledger.pay(play, "bank", seat, play.state.settings.starting_cash, "starting_cash")
    play.emit(e.TurnStarted(0, 1))


def legal(state: BoardsState, seat: int) -> list[c.Move]:
    """A seat's legal commands.

    Those that advance play come first, so a client that always takes the first gets to the end.
    """
    commands: list[c.Move] = []
    for terms in (trade.terms for trade in state.trades if trade.terms.to == seat):
        commands.append(c.AnswerTrade(type="REJECT_TRADE", trade_id=terms.id))
        if not trades.refusal_to_accept(state, terms):
            commands.append(c.AnswerTrade(type="ACCEPT_TRADE", trade_id=terms.id))
    if state.phase in _WAITING_FOR and seat == state.awaited:
        commands += [it for it in _candidates(state, seat) if not _refusal_reason(state, seat, it)]
        commands += starmap(_manage, property_management.allowed(state, seat))
    return commands


def decide(play: Play, seat: int, command: c.Move) -> None:
    _require_in_game(play.state, seat)
    if isinstance(command, c.ProposeTrade):
        trades.propose(play, seat, command)
    elif isinstance(command, c.AnswerTrade):
        trades.answer(play, seat, command)
    elif seat != play.state.awaited:
        raise Refusal(Code.NOT_YOUR_TURN, f"Play is waiting for seat {play.state.awaited}.")
    elif reason := _refusal_reason(play.state, seat, command):
        raise Refusal(Code.INVALID_MOVE, reason)
    else:
        _carry_out(play, seat, command)
    _settle(play, "bankruptcy")


def resign(play: Play, seat: int) -> None:
    _require_in_game(play.state, seat)
    ledger.bankrupt(play, seat, resigned=True)
    _settle(play, "resigned")


def _candidates(state: BoardsState, seat: int) -> Iterator[c.Move]:
    phase = state.phase
    if state.auction and phase == "auction":
        place = state.auction.position
        yield c.Choice(type="PASS", position=place)
        yield from (
            c.Bid(position=place, amount=bid) for bid in sales.sensible_bids(state, state.auction, seat)
        )
    elif phase == "buy":
        yield from (c.Choice(type=choice, position=state.offers[0]) for choice in ("BUY", "DECLINE"))
    else:
        yield from _steps(phase)


@cache
def _steps(phase: c.Phase) -> list[c.Step]:
    return [c.Step.model_validate({"type": name}) for name, its in _PHASE_OF.items() if its == phase]


@cache
def _manage(action: Any, place: int) -> c.Manage:
    return c.Manage(type=action, position=place)


def _refusal_reason(state: BoardsState, seat: int, command: c.Move) -> str | None:
    if isinstance(command, c.Manage):
        return property_management.refusal_reason(state, seat, command.type, command.position)
    if _PHASE_OF[command.type] != state.phase:
        return f"{command.type} cannot be used now: play is waiting for {_WAITING_FOR[state.phase]}."
    token = state.tokens[seat]
    if isinstance(command, c.Choice | c.Bid):
        place = state.auction.position if state.auction else state.offers[0]
        if command.position not in (None, place):
            return f"It is position {place} that is for sale."
        cost = (
            command.amount
            if command.type == "BID"
            else state.playable_board.deeds[place].price * (command.type == "BUY")
        )
        if state.auction and command.type == "BID" and cost <= state.auction.bid:
            return f"A bid must be more than {state.auction.bid}."
        return f"That costs {cost}, which is more than you have." if cost > token.cash else None
    match command.type:
        case "PAY_FINE" | "USE_JAIL_CARD" if token.jail_tries is None:
            return "You are not in jail."
        case "PAY_FINE" if token.cash < movement.JAIL_FINE:
            return f"The fine is {movement.JAIL_FINE}, which is more than you have."
        case "USE_JAIL_CARD" if not token.jail_cards:
            return "You have no jail card."
        case "DECLARE_BANKRUPTCY" if not ledger.is_insolvent(state, seat):
            return "You can raise the money by selling or mortgaging. To give up all the same, RESIGN."
    return None


def _carry_out(play: Play, seat: int, command: c.Step | c.Choice | c.Bid | c.Manage) -> None:
    if isinstance(command, c.Manage):
        property_management.carry_out(play, seat, command)
    elif isinstance(command, c.Bid):
        play.emit(e.BidMade(seat, command.position, command.amount))
    match command.type:
        case "ROLL":
            movement.roll(play)
        case "END_TURN":
            _next_turn(play)
        case "BUY":
            sales.buy(play)
        case "DECLINE":
            sales.decline(play)
        case "PASS":
            play.emit(e.BidderPassed(seat))
        case "PAY_FINE":
            movement.pay_fine(play)
        case "USE_JAIL_CARD":
            play.emit(e.PlayerFreed(seat, "card"))
        case "DECLARE_BANKRUPTCY":
            ledger.bankrupt(play, seat, resigned=False)


def _settle(play: Play, reason: str) -> None:
    """Do all that needs no decision, so that play always waits for someone who can act."""
    ledger.collect_debts(play)
    state = play.state
    is_out = state.tokens[state.seat].is_bankrupt
    if is_out:
        play.emit(*(e.OfferClosed(place, bought=False) for place in state.offers))
    if len(solvent := state.solvent_from(0)) == 1:
        if state.auction:
            play.emit(e.AuctionClosed(state.auction.position, None, 0))
        play.emit(e.GameWon(tuple(solvent), reason))
    else:
        sales.advance(play)
        if is_out and not (play.state.auction or play.state.debts):
            _next_turn(play)
    trades.lapse_changed(play)


def _next_turn(play: Play) -> None:
    state = play.state
    seat = state.solvent_from(state.seat + 1)[0]
    round_ = state.round + (seat <= state.seat)
    if state.settings.max_rounds is None or round_ <= state.settings.max_rounds:
        play.emit(e.TurnStarted(seat, round_))
        return
    worths, solvent = state.net_worths(), state.solvent_from(0)
    most = max(worths[seat] for seat in solvent)
    play.emit(e.GameWon(tuple(seat for seat in solvent if worths[seat] == most), "rounds"))


def _require_in_game(state: BoardsState, seat: int) -> None:
    if state.tokens[seat].is_bankrupt:
        raise Refusal(Code.INVALID_MOVE, "You are bankrupt, and out of this game.")
