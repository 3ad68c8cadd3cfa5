"""A game's state, and `evolve`, which applies an event to it."""

import math
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour_boards.design.playable_board import HOTEL, PlayableBoard
from parlour_boards.game import board
from parlour_boards.game import events as e
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Ending
from parlour_protocol.boards.game import BoardsOptions, Party, Phase

# The usual supply, which other boards have in proportion to their streets.
_HOUSES, _HOTELS, _STREETS = 32, 12, 22


class Settings(Struct, frozen=True):
    name: str | None
    max_players: int
    starting_cash: int
    max_rounds: int | None
    auctions: bool
    mortgages: bool
    even_building: bool
    double_rent: bool
    limited_houses: bool
    vacation_cash: bool
    no_rent_in_jail: bool


class Token(Struct, frozen=True):
    """One player's cash, position and status. `jail_tries` is None outside jail."""

    cash: int = 0
    position: int = 0
    jail_tries: int | None = None
    jail_cards: tuple[e.JailCardKept, ...] = ()
    is_bankrupt: bool = False
    proposal_round: int = 0
    proposals: int = 0


class Holding(Struct, frozen=True):
    owner: int
    houses: int = 0
    is_mortgaged: bool = False


class Auction(Struct, frozen=True):
    position: int
    bidders: tuple[int, ...]
    bid: int = 0
    leader: int | None = None


class Trade(Struct, frozen=True):
    terms: e.TradeProposed
    since: int


class Pile(Struct, frozen=True):
    """What is left of a deck, top first. It is secret."""

    order: tuple[int, ...] = ()
    shuffles: int = 0


class BoardsState(Struct, frozen=True):
    """The state of a property-trading game.

    A roll is resolved at once. What it leaves to decide queues up as debts and offers.
    """

    settings: Settings
    board: tuple[bytes, ...] = ()
    tokens: tuple[Token, ...] = ()
    holdings: dict[int, Holding] = {}
    piles: dict[str, Pile] = {}
    bank: int = 0
    pot: int = 0

    seat: int = 0
    round: int = 0
    must_roll: bool = True
    doubles: int = 0
    dice: tuple[int, ...] = ()
    card: e.CardDrawn | None = None
    # When the present decision was first asked for.
    asked_at: int = 0

    debts: tuple[e.DebtIncurred, ...] = ()
    auction: Auction | None = None
    offers: tuple[int, ...] = ()
    trades: tuple[Trade, ...] = ()
    ending: Ending | None = None
    rolls_made: int = 0
    debts_made: int = 0
    trades_made: int = 0

    @property
    def playable_board(self) -> PlayableBoard:
        return board.playable_board(self.board)

    course = playable_board  # An alias that users of `Replayed.state` rely on.

    @property
    def phase(self) -> Phase:
        if self.ending or not self.tokens:
            return "over" if self.ending else "lobby"
        if self.debts or self.auction or self.offers:
            return "debt" if self.debts else "auction" if self.auction else "buy"
        return "roll" if self.must_roll else "end_turn"

    @property
    def awaited(self) -> int:
        """The seat that play waits for."""
        if debt := self.pressing_debt:
            return debt.payer
        return self.auction.bidders[0] if self.auction else self.seat

    @property
    def pressing_debt(self) -> e.DebtIncurred | None:
        """The next debt to settle: the oldest, but a debtor who is owed money waits, as it may save them."""
        if not self.debts:
            return None
        creditors = {debt.payee for debt in self.debts}
        return min(self.debts, key=lambda debt: debt.payer in creditors)

    def solvent_from(self, seat: int) -> list[int]:
        """Those still in the game, in order of play."""
        seats = [(seat + step) % len(self.tokens) for step in range(len(self.tokens))]
        return [other for other in seats if not self.tokens[other].is_bankrupt]

    def owned_by(self, seat: int) -> list[int]:
        return [place for place, held in self.holdings.items() if held.owner == seat]

    def owner(self, place: int) -> int | None:
        return held.owner if (held := self.holdings.get(place)) else None

    def in_set(self, place: int) -> list[Holding]:
        """The owned properties of this one's set, whoever has them."""
        return [self.holdings[other] for other in self.playable_board.sets[place] if other in self.holdings]

    def has_set(self, seat: int, place: int) -> bool:
        for other in self.playable_board.sets[place]:
            if (held := self.holdings.get(other)) is None or held.owner != seat:
                return False
        return True

    def buildings(self, places: Iterable[int]) -> tuple[int, int]:
        """The numbers of houses and hotels on these properties."""
        levels = [self.holdings[place].houses for place in places]
        hotels = levels.count(HOTEL)
        return sum(levels) - hotels * HOTEL, hotels

    def supply(self) -> tuple[int, int] | None:
        """The houses and hotels that the bank has left, if it can run out."""
        if not self.settings.limited_houses:
            return None
        share = max(1, self.playable_board.streets / _STREETS)
        houses, hotels = self.buildings(self.holdings)
        return math.ceil(_HOUSES * share) - houses, math.ceil(_HOTELS * share) - hotels

    def building_value(self, place: int, down_to: int = 0) -> int:
        """What the bank pays for a street's buildings: half of what each cost."""
        deed = self.playable_board.deeds[place]
        return sum(deed.cost_of(level + 1) // 2 for level in range(down_to, self.holdings[place].houses))

    def mortgage_value(self, place: int) -> int:
        """What mortgaging it would raise now."""
        can_mortgage = self.settings.mortgages and not self.holdings[place].is_mortgaged
        return self.playable_board.deeds[place].mortgage if can_mortgage else 0

    def means(self, seat: int) -> int:
        """All that a player can raise without trading."""
        raised = sum(self.building_value(place) + self.mortgage_value(place) for place in self.owned_by(seat))
        return self.tokens[seat].cash + raised

    def equity(self, place: int) -> int:
        """A property's price, less any mortgage."""
        deed = self.playable_board.deeds[place]
        return deed.price - self.holdings[place].is_mortgaged * deed.mortgage

    def net_worths(self) -> list[int]:
        """Cash, property at its price less any mortgage, and buildings at their cost."""
        worths, deeds = [token.cash for token in self.tokens], self.playable_board.deeds
        for place, held in self.holdings.items():
            deed = deeds[place]
            worths[held.owner] += deed.price - held.is_mortgaged * deed.mortgage
            if houses := held.houses:
                worths[held.owner] += (
                    min(houses, HOTEL - 1) * deed.house_cost + (houses == HOTEL) * deed.hotel_cost
                )
        return worths


def initial(options: BoardsOptions) -> BoardsState:
    return BoardsState(Settings(*(getattr(options, name) for name in Settings.__struct_fields__)))


def evolve(state: BoardsState, event: Event, at: int) -> BoardsState:
    for fold in (_movement, _money, _property, _auctions_and_trades):
        if changed := fold(state, event, at):
            return changed
    raise ValueError(f"{type(event).__name__} cannot happen in this game")


def _movement(state: BoardsState, event: Event, at: int) -> BoardsState | None:
    match event:
        case e.TurnStarted():
            return replace(state, seat=event.seat, round=event.round, must_roll=True, doubles=0, asked_at=at)
        case e.DiceRolled():
            doubles = state.doubles + event.again
            rolled = replace(state, dice=event.dice, must_roll=event.again, doubles=doubles, card=None)
            return replace(rolled, rolls_made=event.number, asked_at=at)
        case e.TokenMoved():
            return _token(state, event.seat, position=event.to)
        case e.RollEnded():
            return state
        case e.CardDrawn():
            pile = state.piles[event.deck]
            return replace(
                state, card=event, piles={**state.piles, event.deck: replace(pile, order=pile.order[1:])}
            )
        case e.DeckShuffled():
            return replace(state, piles={**state.piles, event.deck: Pile(event.order, event.number)})
        case e.PlayerJailed():
            return replace(_token(state, event.seat, position=event.position, jail_tries=0), must_roll=False)
        case e.JailTryFailed():
            return _token(state, event.seat, jail_tries=(state.tokens[event.seat].jail_tries or 0) + 1)
        case e.PlayerFreed():
            cards = state.tokens[event.seat].jail_cards
            return _token(
                state, event.seat, jail_tries=None, jail_cards=cards[1:] if event.by == "card" else cards
            )
        case e.JailCardKept():
            return _token(state, event.seat, jail_cards=(*state.tokens[event.seat].jail_cards, event))
        case e.TokensPlaced():
            return replace(state, tokens=(Token(),) * event.seats)
        case e.BoardCopied() | e.SquaresCopied() | e.DeckCopied():
            return replace(state, board=(*state.board, msgspec.json.encode(event)))
    return None


def _money(state: BoardsState, event: Event, at: int) -> BoardsState | None:
    match event:
        case e.CashPaid():
            return _credit(_credit(state, event.payer, -event.amount), event.payee, event.amount)
        case e.DebtIncurred():
            return replace(state, debts=(*state.debts, event), debts_made=event.id, asked_at=at)
        case e.DebtClosed():
            return replace(
                state, debts=tuple(debt for debt in state.debts if debt.id != event.id), asked_at=at
            )
        case e.PlayerBankrupted():
            return _token(state, event.seat, is_bankrupt=True, jail_tries=None)
        case e.GameWon():
            return replace(state, ending=Ending(event.winners, event.reason))
    return None


def _property(state: BoardsState, event: Event, at: int) -> BoardsState | None:
    match event:
        case e.PropertyOffered():
            return replace(state, offers=(*state.offers, event.position))
        case e.OfferClosed():
            return replace(
                state, offers=tuple(place for place in state.offers if place != event.position), asked_at=at
            )
        case e.DeedPassed(position, None):
            return replace(
                state, holdings={place: held for place, held in state.holdings.items() if place != position}
            )
        case e.DeedPassed(position, int(owner)):
            held = replace(state.holdings.get(position, Holding(owner)), owner=owner)
            return replace(state, holdings=dict(sorted({**state.holdings, position: held}.items())))
        case e.HouseBuilt() | e.HousesSold():
            return _holding(state, event.position, houses=event.houses)
        case e.PropertyMortgaged() | e.MortgageLifted():
            return _holding(state, event.position, is_mortgaged=isinstance(event, e.PropertyMortgaged))
    return None


def _auctions_and_trades(state: BoardsState, event: Event, at: int) -> BoardsState | None:
    auction = state.auction
    match event:
        case e.AuctionOpened():
            return replace(state, auction=Auction(event.position, event.bidders), asked_at=at)
        case e.BidMade() if auction:
            bidders = (*auction.bidders[1:], event.seat)
            return replace(
                state, auction=Auction(event.position, bidders, event.amount, event.seat), asked_at=at
            )
        case e.BidderPassed() if auction:
            bidders = tuple(seat for seat in auction.bidders if seat != event.seat)
            return replace(state, auction=replace(auction, bidders=bidders), asked_at=at)
        case e.AuctionClosed():
            return replace(state, auction=None, asked_at=at)
        case e.TradeProposed():
            token = state.tokens[event.proposer]
            count = token.proposals + 1 if token.proposal_round == state.round else 1
            state = _token(state, event.proposer, proposal_round=state.round, proposals=count)
            return replace(state, trades=(*state.trades, Trade(event, at)), trades_made=event.id)
        case e.TradeClosed():
            return replace(state, trades=tuple(trade for trade in state.trades if trade.terms.id != event.id))
        case e.JailCardsPassed(giver, taker, count):
            cards = state.tokens[giver].jail_cards
            state = _token(state, giver, jail_cards=cards[count:])
            if taker is not None:
                state = _token(state, taker, jail_cards=state.tokens[taker].jail_cards + cards[:count])
            return state
    return None


def _credit(state: BoardsState, party: Party, amount: int) -> BoardsState:
    if party == "bank":
        return replace(state, bank=state.bank + amount)
    if party == "pot":
        return replace(state, pot=state.pot + amount)
    return _token(state, party, cash=state.tokens[party].cash + amount)


def _token(state: BoardsState, seat: int, **changes: Any) -> BoardsState:
    tokens = state.tokens
    return replace(state, tokens=(*tokens[:seat], replace(tokens[seat], **changes), *tokens[seat + 1 :]))


def _holding(state: BoardsState, place: int, **changes: Any) -> BoardsState:
    return replace(state, holdings={**state.holdings, place: replace(state.holdings[place], **changes)})
