"""How events change a game's state."""

from typing import Any

import msgspec
from msgspec.structs import replace

from parlour_boards.game import events as e
from parlour_boards.game.state import Auction, Holding, Pile, Token, Town, Trade
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Ending
from parlour_protocol.boards.game import Party


def evolve(town: Town, event: Event, at: int) -> Town:
    for fold in (_travel, _money, _property, _dealing):
        if changed := fold(town, event, at):
            return changed
    raise ValueError(f"{type(event).__name__} cannot happen in this game")


def _travel(town: Town, event: Event, at: int) -> Town | None:
    match event:
        case e.TurnStarted():
            return replace(town, seat=event.seat, round=event.round, must_roll=True, doubles=0, asked_at=at)
        case e.DiceRolled():
            doubles = town.doubles + event.again
            rolled = replace(town, dice=event.dice, must_roll=event.again, doubles=doubles, card=None)
            return replace(rolled, rolls_made=event.number, asked_at=at)
        case e.TokenMoved():
            return _token(town, event.seat, position=event.to)
        case e.RollEnded():
            return town
        case e.CardDrawn():
            pile = town.piles[event.deck]
            return replace(
                town, card=event, piles={**town.piles, event.deck: replace(pile, order=pile.order[1:])}
            )
        case e.DeckShuffled():
            return replace(town, piles={**town.piles, event.deck: Pile(event.order, event.number)})
        case e.PlayerJailed():
            return replace(_token(town, event.seat, position=event.position, jail_tries=0), must_roll=False)
        case e.JailTryFailed():
            return _token(town, event.seat, jail_tries=(town.tokens[event.seat].jail_tries or 0) + 1)
        case e.PlayerFreed():
            cards = town.tokens[event.seat].jail_cards
            return _token(
                town, event.seat, jail_tries=None, jail_cards=cards[1:] if event.by == "card" else cards
            )
        case e.JailCardKept():
            return _token(town, event.seat, jail_cards=(*town.tokens[event.seat].jail_cards, event))
        case e.TokensPlaced():
            return replace(town, tokens=(Token(),) * event.seats)
        case e.BoardCopied() | e.SquaresCopied() | e.DeckCopied():
            return replace(town, board=(*town.board, msgspec.json.encode(event)))
    return None


def _money(town: Town, event: Event, at: int) -> Town | None:
    match event:
        case e.CashPaid():
            return _credit(_credit(town, event.payer, -event.amount), event.payee, event.amount)
        case e.DebtIncurred():
            return replace(town, debts=(*town.debts, event), debts_made=event.id, asked_at=at)
        case e.DebtClosed():
            return replace(town, debts=tuple(debt for debt in town.debts if debt.id != event.id), asked_at=at)
        case e.PlayerBankrupted():
            return _token(town, event.seat, is_bankrupt=True, jail_tries=None)
        case e.GameWon():
            return replace(town, ending=Ending(event.winners, event.reason))
    return None


def _property(town: Town, event: Event, at: int) -> Town | None:
    match event:
        case e.PropertyOffered():
            return replace(town, offers=(*town.offers, event.position))
        case e.OfferClosed():
            return replace(
                town, offers=tuple(place for place in town.offers if place != event.position), asked_at=at
            )
        case e.DeedPassed(position, None):
            return replace(
                town, holdings={place: held for place, held in town.holdings.items() if place != position}
            )
        case e.DeedPassed(position, int(owner)):
            held = replace(town.holdings.get(position, Holding(owner)), owner=owner)
            return replace(town, holdings=dict(sorted({**town.holdings, position: held}.items())))
        case e.HouseBuilt() | e.HousesSold():
            return _holding(town, event.position, houses=event.houses)
        case e.PropertyMortgaged() | e.MortgageLifted():
            return _holding(town, event.position, is_mortgaged=isinstance(event, e.PropertyMortgaged))
    return None


def _dealing(town: Town, event: Event, at: int) -> Town | None:
    auction = town.auction
    match event:
        case e.AuctionOpened():
            return replace(town, auction=Auction(event.position, event.bidders), asked_at=at)
        case e.BidMade() if auction:
            bidders = (*auction.bidders[1:], event.seat)
            return replace(
                town, auction=Auction(event.position, bidders, event.amount, event.seat), asked_at=at
            )
        case e.BidderPassed() if auction:
            bidders = tuple(seat for seat in auction.bidders if seat != event.seat)
            return replace(town, auction=replace(auction, bidders=bidders), asked_at=at)
        case e.AuctionClosed():
            return replace(town, auction=None, asked_at=at)
        case e.TradeProposed():
            token = town.tokens[event.proposer]
            count = token.proposals + 1 if token.proposal_round == town.round else 1
            town = _token(town, event.proposer, proposal_round=town.round, proposals=count)
            return replace(town, trades=(*town.trades, Trade(event, at)), trades_made=event.id)
        case e.TradeClosed():
            return replace(town, trades=tuple(trade for trade in town.trades if trade.terms.id != event.id))
        case e.JailCardsPassed(giver, taker, count):
            cards = town.tokens[giver].jail_cards
            town = _token(town, giver, jail_cards=cards[count:])
            if taker is not None:
                town = _token(town, taker, jail_cards=town.tokens[taker].jail_cards + cards[:count])
            return town
    return None


def _credit(town: Town, party: Party, amount: int) -> Town:
    if party == "bank":
        return replace(town, bank=town.bank + amount)
    if party == "pot":
        return replace(town, pot=town.pot + amount)
    return _token(town, party, cash=town.tokens[party].cash + amount)


def _token(town: Town, seat: int, **changes: Any) -> Town:
    tokens = town.tokens
    return replace(town, tokens=(*tokens[:seat], replace(tokens[seat], **changes), *tokens[seat + 1 :]))


def _holding(town: Town, place: int, **changes: Any) -> Town:
    return replace(town, holdings={**town.holdings, place: replace(town.holdings[place], **changes)})
