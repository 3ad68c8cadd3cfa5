"""The commands that may have made some recorded events.

`legal` lists few bids and no proposal. It lists the care of properties last, so naming that saves many tries.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from parlour_boards.game import events as e
from parlour_boards.game.state import BoardsState
from parlour_engine.core.events import Event
from parlour_protocol.boards import game as c

_MANAGED: dict[type[Event], Any] = {
    e.HouseBuilt: "BUILD",
    e.HousesSold: "SELL_HOUSE",
    e.PropertyMortgaged: "MORTGAGE",
    e.MortgageLifted: "UNMORTGAGE",
}


def recover(_state: BoardsState, _seat: int, events: Sequence[Event]) -> Iterator[c.Move]:
    for event in events:
        match event:
            case e.BidMade():
                yield c.Bid(position=event.position, amount=event.amount)
            case e.TradeProposed():
                yield c.ProposeTrade(to=event.to, give=_bundle(event.give), take=_bundle(event.take))
            case e.TradeClosed(outcome="cancelled"):
                yield c.AnswerTrade(type="CANCEL_TRADE", trade_id=event.id)
            case e.HouseBuilt() | e.HousesSold() | e.PropertyMortgaged() | e.MortgageLifted():
                yield c.Manage(type=_MANAGED[type(event)], position=event.position)


def _bundle(goods: e.Goods) -> c.Bundle:
    return c.Bundle(cash=goods.cash, properties=[*goods.properties], jail_cards=goods.jail_cards)
