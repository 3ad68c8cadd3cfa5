"""The property game's own tables in a dataset: payments, trades, and net worth by round."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

import msgspec

from parlour_boards.game import events as e
from parlour_boards.game.state import BoardsState
from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.match import Match
from parlour_protocol.boards.game import Party
from parlour_replay.datasets import Json, Row, Tables, Time


class Payment(NamedTuple):
    version: int
    at: Time
    round: int
    payer: str
    payer_seat: int | None
    payee: str
    payee_seat: int | None
    amount: int
    reason: str
    position: int | None


class Trade(NamedTuple):
    trade: int
    version: int
    at: Time
    round: int
    proposer: int
    recipient: int
    give_cash: int
    give_properties: Json
    give_jail_cards: int
    take_cash: int
    take_properties: Json
    take_jail_cards: int
    outcome: str = "open"
    closed_at: Time | None = None


class NetWorth(NamedTuple):
    round: int
    seat: int
    cash: int
    net_worth: int
    properties: int
    bankrupt: bool


class BoardsTables(Tables):
    rows: ClassVar[Mapping[str, type[Row]]] = {"payments": Payment, "trades": Trade, "net_worth": NetWorth}
    reads = (e.CashPaid, e.TradeProposed, e.TradeClosed, e.TurnStarted)
    # A deck's name is its designer's text, which erasure must leave since its shuffles are drawn under it.
    identifiers = ("boardId", "card.deck")

    def __init__(self) -> None:
        self._trades: dict[int, Trade] = {}

    def variant(self, options: Data) -> str:
        return str(options["boardId"] or options.get("template") or "classic")

    def on_event(self, before: Match[BoardsState], record: Recorded) -> Iterator[Row]:
        state = before.game
        when = record.version, record.at, state.round
        match event := record.event:
            case e.CashPaid():
                parties = _party(event.payer) + _party(event.payee)
                yield Payment._make((*when, *parties, event.amount, event.reason, event.position))
            case e.TurnStarted() if event.round > state.round > 0:
                yield from _net_worths(state)
            case e.TradeProposed():
                goods = (*_goods(event.give), *_goods(event.take))
                self._trades[event.id] = Trade(event.id, *when, event.proposer, event.to, *goods)
            case e.TradeClosed():
                closed = self._trades[event.id]._replace(outcome=event.outcome, closed_at=record.at)
                self._trades[event.id] = closed

    def at_end(self, match: Match[BoardsState]) -> Iterator[Row]:
        yield from self._trades.values()
        yield from _net_worths(match.game)


def _party(party: Party) -> tuple[str, int | None]:
    return ("seat", party) if isinstance(party, int) else (party, None)


def _goods(goods: e.Goods) -> tuple[int, str, int]:
    return goods.cash, msgspec.json.encode(goods.properties).decode(), goods.jail_cards


def _net_worths(state: BoardsState) -> Iterator[NetWorth]:
    for seat, (token, worth) in enumerate(zip(state.tokens, state.net_worths(), strict=True)):
        yield NetWorth(state.round, seat, token.cash, worth, len(state.owned_by(seat)), token.is_bankrupt)
