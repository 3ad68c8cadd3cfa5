"""Buying from the bank, at the price or at auction. Bidders bid in turn, and one who passes is out."""

from parlour_boards.game import events as e
from parlour_boards.game.ledger import Play, pay
from parlour_boards.game.state import Auction, Town
from parlour_protocol.boards.game import MAX_SUM


def buy(play: Play) -> None:
    town = play.state
    place = town.offers[0]
    pay(play, town.seat, "bank", town.course.deeds[place].price, "purchase", place)
    play.emit(e.DeedPassed(place, town.seat), e.OfferClosed(place, bought=True))


def decline(play: Play) -> None:
    town = play.state
    play.emit(e.OfferClosed(town.offers[0], bought=False))
    if town.settings.auctions:
        play.emit(e.AuctionOpened(town.offers[0], tuple(town.solvent_from(town.seat + 1))))


def sensible_bids(town: Town, auction: Auction, seat: int) -> list[int]:
    price, cash = town.course.deeds[auction.position].price, min(town.tokens[seat].cash, MAX_SUM)
    raised = min(cash, auction.bid + max(1, max(price, auction.bid) // 10))
    return sorted({bid for bid in (raised, price // 2, price * 3 // 4, price) if auction.bid < bid <= cash})


def advance(play: Play) -> None:
    """Pass for those who are out of the game, and close the auction once nobody can outbid the leader."""
    town = play.state
    if town.auction is None:
        return
    if town.auction.leader is not None and town.tokens[town.auction.leader].is_bankrupt:
        play.emit(e.AuctionOpened(town.auction.position, tuple(town.solvent_from(town.seat + 1))))
    else:
        play.emit(*(e.BidderPassed(seat) for seat in town.auction.bidders if town.tokens[seat].is_bankrupt))
    auction = play.state.auction
    if auction and all(seat == auction.leader for seat in auction.bidders):
        play.emit(e.AuctionClosed(auction.position, auction.leader, auction.bid))
        if auction.leader is not None:
            pay(play, auction.leader, "bank", auction.bid, "auction", auction.position)
            play.emit(e.DeedPassed(auction.position, auction.leader))
