"""Buying from the bank, at the price or at auction. Bidders bid in turn, and one who passes is out."""

from parlour_boards.game import events as e
from parlour_boards.game.ledger import Play, pay
from parlour_boards.game.state import Auction, BoardsState
from parlour_protocol.boards.game import MAX_SUM


def buy(play: Play) -> None:
    state = play.state
    place = state.offers[0]
    pay(play, state.seat, "bank", state.playable_board.deeds[place].price, "purchase", place)
    play.emit(e.DeedPassed(place, state.seat), e.OfferClosed(place, bought=True))


def decline(play: Play) -> None:
    state = play.state
    play.emit(e.OfferClosed(state.offers[0], bought=False))
    if state.settings.auctions:
        play.emit(e.AuctionOpened(state.offers[0], tuple(state.solvent_from(state.seat + 1))))


def sensible_bids(state: BoardsState, auction: Auction, seat: int) -> list[int]:
    price, cash = state.playable_board.deeds[auction.position].price, min(state.tokens[seat].cash, MAX_SUM)
    raised = min(cash, auction.bid + max(1, max(price, auction.bid) // 10))
    return sorted({bid for bid in (raised, price // 2, price * 3 // 4, price) if auction.bid < bid <= cash})


def advance(play: Play) -> None:
    """Pass for those who are out of the game, and close the auction once nobody can outbid the leader."""
    state = play.state
    if state.auction is None:
        return
    if state.auction.leader is not None and state.tokens[state.auction.leader].is_bankrupt:
        play.emit(e.AuctionOpened(state.auction.position, tuple(state.solvent_from(state.seat + 1))))
    else:
        play.emit(*(e.BidderPassed(seat) for seat in state.auction.bidders if state.tokens[seat].is_bankrupt))
    auction = play.state.auction
    if auction and all(seat == auction.leader for seat in auction.bidders):
        play.emit(e.AuctionClosed(auction.position, auction.leader, auction.bid))
        if auction.leader is not None:
            pay(play, auction.leader, "bank", auction.bid, "auction", auction.position)
            play.emit(e.DeedPassed(auction.position, auction.leader))
