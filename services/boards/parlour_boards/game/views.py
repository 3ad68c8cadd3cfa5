"""What viewers are shown. All see the same, and none sees the order of a deck."""

from functools import lru_cache
from itertools import starmap

from pydantic import Field

from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.game import events as e
from parlour_boards.game.movement import JAIL_FINE
from parlour_boards.game.property_management import redemption
from parlour_boards.game.state import BoardsState, Holding, Settings, Token
from parlour_engine.core.events import Data, Event, pick
from parlour_engine.core.rules import Scene
from parlour_protocol.boards import game as w
from parlour_protocol.boards.actions import Transfer

PUBLIC_FIELDS: dict[type[Event], tuple[str, ...]] = {
    # The board is no secret, but it has a route of its own.
    e.BoardCopied: (),
    e.SquaresCopied: (),
    e.DeckCopied: ("deck",),
    e.TokensPlaced: ("seats",),
    e.CashPaid: ("payer", "payee", "amount", "reason", "position"),
    e.TurnStarted: ("seat", "round"),
    e.DiceRolled: ("seat", "number", "dice", "again"),
    e.TokenMoved: ("seat", "origin", "to", "steps"),
    e.RollEnded: ("seat", "position", "in_jail"),
    e.PlayerJailed: ("seat", "position"),
    e.JailTryFailed: ("seat",),
    e.PlayerFreed: ("seat", "by"),
    e.DeckShuffled: ("deck", "number"),
    e.CardDrawn: ("seat", "deck", "card", "text"),
    e.JailCardKept: ("seat", "deck", "card"),
    e.JailCardsPassed: ("giver", "taker", "count"),
    e.PropertyOffered: ("seat", "position"),
    e.OfferClosed: ("position", "bought"),
    e.DeedPassed: ("position", "owner"),
    e.AuctionOpened: ("position", "bidders"),
    e.BidMade: ("seat", "position", "amount"),
    e.BidderPassed: ("seat",),
    e.AuctionClosed: ("position", "winner", "amount"),
    e.HouseBuilt: ("seat", "position", "houses"),
    e.HousesSold: ("seat", "position", "houses"),
    e.PropertyMortgaged: ("seat", "position"),
    e.MortgageLifted: ("seat", "position"),
    e.DebtIncurred: ("id", "payer", "payee", "amount", "reason", "position"),
    e.DebtClosed: ("id", "paid"),
    e.TradeProposed: ("id", "proposer", "to", "give", "take", "mortgaged"),
    e.TradeClosed: ("id", "outcome"),
    e.PlayerBankrupted: ("seat", "creditor", "resigned"),
    e.GameWon: ("winners", "reason"),
}


class View(w.BoardsView, arbitrary_types_allowed=True):
    """The public view, plus what a client would fetch or know for itself.

    The extra fields are for bots, and are never sent.
    """

    playable_board: PlayableBoard = Field(exclude=True)
    standing_in: bool = Field(exclude=True)
    # The player has taken the seat back once already during this decision.
    overdue: bool = Field(exclude=True)


def show(event: Event, seat: int | None) -> Data:
    return pick(event, *PUBLIC_FIELDS[type(event)])


def view(state: BoardsState, seat: int | None, scene: Scene) -> View:
    return View(
        playable_board=state.playable_board,
        standing_in=seat is not None and scene.seats[seat].auto,
        overdue=seat is not None and scene.seats[seat].resumed_at > state.asked_at,
        **shared(state, scene),
    )


def shared(state: BoardsState, scene: Scene) -> Data:
    board, supply, auction, card = (
        state.playable_board.layout.board,
        state.supply(),
        state.auction,
        state.card,
    )
    phase = "over" if scene.ending else state.phase
    return {
        "name": state.settings.name or board.name,
        "boardId": board.id,
        "rules": _house_rules(state.settings),
        "maxPlayers": state.settings.max_players,
        "maxRounds": state.settings.max_rounds,
        "host": scene.host,
        "phase": phase,
        "round": state.round,
        "currentSeat": state.seat,
        "waitingFor": None if phase in ("lobby", "over") else state.awaited,
        "dice": list(state.dice),
        "players": _players(state, scene),
        "properties": [*starmap(_property, state.holdings.items())],
        "offer": state.offers[0] if phase == "buy" else None,
        "auction": w.AuctionView(
            position=auction.position, bid=auction.bid, leader=auction.leader, bidders=list(auction.bidders)
        )
        if auction
        else None,
        "debts": [
            w.DebtView(payer=d.payer, payee=d.payee, amount=d.amount, reason=d.reason) for d in state.debts
        ],
        "trades": [_trade(trade.terms) for trade in state.trades],
        "card": w.BoardsCardView(seat=card.seat, deck=card.deck, text=card.text) if card else None,
        "pot": state.pot,
        "bank": state.bank,
        "housesLeft": supply[0] if supply else None,
        "hotelsLeft": supply[1] if supply else None,
    }


def board(state: BoardsState, scene: Scene) -> w.GameBoard:
    playable_board = state.playable_board
    deeds = [
        w.DeedView(
            position=place,
            kind=deed.kind,
            group=deed.group,
            price=deed.price,
            mortgage_value=deed.mortgage,
            rents=list(deed.rents),
            house_cost=deed.house_cost,
            hotel_cost=deed.hotel_cost,
            lift_cost=redemption(deed),
        )
        for place, deed in playable_board.deeds.items()
    ]
    places = [square.position for square in playable_board.layout.positions] if state.tokens else []
    states = [
        w.TileState(
            position=place,
            owner=scene.seats[held.owner].name if (held := state.holdings.get(place)) else None,
            houses=held.houses if held else 0,
            mortgaged=bool(held and held.is_mortgaged),
        )
        for place in places
    ]
    taxes = {
        place: square.action.amount
        for place, square in enumerate(playable_board.squares)
        if isinstance(square.action, Transfer) and square.action.type == "pay"
    }
    return w.GameBoard(
        **dict(playable_board.layout), deeds=deeds, tile_states=states, jail_fine=JAIL_FINE, taxes=taxes
    )


def _players(state: BoardsState, scene: Scene) -> list[Data]:
    worths = state.net_worths()
    tokens = dict(enumerate(state.tokens)) or dict.fromkeys(scene.seats, Token(state.settings.starting_cash))
    return [
        {
            "seat": seat,
            "ready": bool(state.tokens) or seat == scene.host or scene.seats[seat].ready,
            "cash": token.cash,
            "position": token.position,
            "bankrupt": token.is_bankrupt,
            "inJail": token.jail_tries is not None,
            "jailTries": token.jail_tries or 0,
            "jailCards": len(token.jail_cards),
            "netWorth": worths[seat] if worths else token.cash,
            "lastProposalRound": token.proposal_round,
        }
        for seat, token in tokens.items()
    ]


@lru_cache(maxsize=256)
def _house_rules(settings: Settings) -> w.HouseRules:
    return w.HouseRules(**{name: getattr(settings, name) for name in w.HouseRules.model_fields})


@lru_cache(maxsize=8192)
def _property(place: int, held: Holding) -> w.PropertyView:
    return w.PropertyView(position=place, owner=held.owner, houses=held.houses, mortgaged=held.is_mortgaged)


def _trade(terms: e.TradeProposed) -> w.TradeView:
    give, take = (
        w.Bundle(cash=goods.cash, properties=list(goods.properties), jail_cards=goods.jail_cards)
        for goods in (terms.give, terms.take)
    )
    return w.TradeView(id=terms.id, proposer=terms.proposer, to=terms.to, give=give, take=take)
