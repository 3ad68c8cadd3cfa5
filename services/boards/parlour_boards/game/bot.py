"""A bot that buys, bids, builds and trades for sets. It knows only the view and the board."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random

from parlour_boards.game.movement import JAIL_FINE
from parlour_boards.game.property_management import redemption
from parlour_boards.game.views import View
from parlour_protocol.boards import game as c

# A full set of streets is worth this many times its price.
_SET_FACTOR = 3
# It accepts a trade that gains it at least this share of what the other side gains.
_FAIR_SHARE = 0.6
_ROUNDS_BETWEEN_PROPOSALS = 3
# Bounds the search for trades on a very large board.
_SETS_CONSIDERED = 6


def choose(view: View, seat: int, legal: Sequence[c.Move], random: Random) -> c.Move:
    return _Bot(view, seat, legal, random).choose()


class _Bot:
    def __init__(self, view: View, seat: int, legal: Sequence[c.Move], random: Random) -> None:
        self._view = view
        self._seat = seat
        self._legal = legal
        self._random = random
        self._board = view.playable_board
        self._cash = view.players[seat].cash
        self._held = {held.position: held for held in view.properties}
        # Enough for a middling rent, on any scale of prices.
        self._reserve = self._board.mean_price * 3 // 4

    def choose(self) -> c.Move:
        if self._legal[0].type == "REJECT_TRADE":
            return self._answer(self._legal[0].trade_id)
        phase = self._view.phase
        if phase in ("roll", "end_turn"):
            prefers = self._first("USE_JAIL_CARD", "PAY_FINE") or (
                self._proposal() if phase == "end_turn" else None
            )
            # Without this, a player could stall by undoing each improvement, which restarts their clock.
            must_move_on = self._view.standing_in and self._view.overdue
            return prefers or (None if must_move_on else self._improvement()) or self._legal[0]
        chosen = (
            self._purchase() if phase == "buy" else self._bid() if phase == "auction" else self._raise_money()
        )
        return chosen or self._legal[0]

    def _first(self, *types: str) -> c.Move | None:
        return next((command for kind in types for command in self._legal if command.type == kind), None)

    def _managing(self, action: str) -> list[c.Manage]:
        return [
            command for command in self._legal if isinstance(command, c.Manage) and command.type == action
        ]

    def _purchase(self) -> c.Move | None:
        place = self._view.offer or 0
        price = self._board.deeds[place].price
        is_prize = self._gain(self._seat, [place], ()) > 2 * price
        if (buy := self._first("BUY")) and (is_prize or self._cash - price >= self._reserve // 3):
            return buy
        spare = [m for m in self._managing("MORTGAGE") if m.position not in self._board.sets[place]]
        if is_prize and self._cash + sum(self._board.deeds[m.position].mortgage for m in spare) >= price:
            return min(spare, key=self._mortgage_priority)
        return self._first("DECLINE")

    def _bid(self) -> c.Move | None:
        assert self._view.auction is not None
        worth = self._gain(self._seat, [self._view.auction.position], ())
        limit = min(worth * self._random.uniform(0.8, 1.1), self._cash - self._reserve // 3)
        bids = [command for command in self._legal if isinstance(command, c.Bid) and command.amount <= limit]
        return next((bid for bid in bids if bid.amount >= limit / 2), bids[-1]) if bids else None

    def _raise_money(self) -> c.Move | None:
        mortgages, sales = self._managing("MORTGAGE"), self._managing("SELL_HOUSE")
        if bankruptcy := self._first("DECLARE_BANKRUPTCY"):
            return sales[0] if sales else bankruptcy
        if mortgages:
            return min(mortgages, key=self._mortgage_priority)
        return min(sales, key=lambda sale: self._return_on(sale.position, self._held[sale.position].houses))

    def _improvement(self) -> c.Move | None:
        deeds, spare = self._board.deeds, self._cash - self._reserve
        builds = [
            (self._return_on(build.position, level), build)
            for build in self._managing("BUILD")
            if deeds[build.position].cost_of(level := self._held[build.position].houses + 1) <= spare
        ]
        if builds:
            return max(builds, key=lambda rated: rated[0])[1]
        lifts = [
            lift
            for lift in self._managing("UNMORTGAGE")
            if redemption(deeds[lift.position]) <= spare - self._reserve * (not self._has_set(lift.position))
        ]
        return max(lifts, key=self._mortgage_priority, default=None)

    def _answer(self, trade_id: int) -> c.Move:
        trade = next(trade for trade in self._view.trades if trade.id == trade_id)
        accept = c.AnswerTrade(type="ACCEPT_TRADE", trade_id=trade_id)
        received = (
            trade.give.cash - trade.take.cash + JAIL_FINE * (trade.give.jail_cards - trade.take.jail_cards)
        )
        least = self._asking_price(trade.proposer, self._seat, trade.give.properties, trade.take.properties)
        # A bot that only stands in for a player does not trade away their property.
        return (
            accept
            if accept in self._legal and received >= least and not self._view.standing_in
            else self._legal[0]
        )

    def _proposal(self) -> c.Move | None:
        view = self._view
        last = view.players[self._seat].last_proposal_round
        if view.standing_in or (last and view.round < last + _ROUNDS_BETWEEN_PROPOSALS):
            return None
        best, best_gain = None, 0.0
        for other, take in list(self._missing_from_sets(self._seat))[:_SETS_CONSIDERED]:
            returns = [
                p
                for owner, p in self._missing_from_sets(other)
                if owner == self._seat and p[0] not in self._board.sets[take[0]]
            ]
            for give in ([], *returns[:_SETS_CONSIDERED]):
                price = max(self._asking_price(self._seat, other, give, take), -view.players[other].cash // 2)
                gain = self._gain(self._seat, take, give) - price
                if gain > best_gain and price <= max(0, self._cash - self._reserve // 2):
                    gives, takes = (
                        c.Bundle(cash=max(0, price), properties=give),
                        c.Bundle(cash=max(0, -price), properties=take),
                    )
                    best, best_gain = c.ProposeTrade(to=other, give=gives, take=takes), gain
        return best

    def _missing_from_sets(self, seat: int) -> Iterator[tuple[int, list[int]]]:
        """Each other owner and their streets, in every sold-out set in which this seat has a street."""
        for places in dict.fromkeys(self._board.sets[place] for place in self._owned(seat)):
            if self._board.deeds[places[0]].kind == "street" and all(place in self._held for place in places):
                for owner in dict.fromkeys(self._held[place].owner for place in places):
                    if owner != seat:
                        yield owner, [place for place in places if self._held[place].owner == owner]

    def _asking_price(self, buyer: int, seller: int, give: Collection[int], take: Collection[int]) -> int:
        """The least cash for which a bot in the seller's seat agrees. It may be negative."""
        buyers, sellers = self._gain(buyer, take, give), self._gain(seller, give, take)
        return math.floor(max((_FAIR_SHARE * buyers - sellers) / (1 + _FAIR_SHARE), -sellers)) + 1

    def _gain(self, seat: int, gets: Collection[int], loses: Collection[int]) -> float:
        touched = {place for changed in (*gets, *loses) for place in self._board.sets[changed]}
        before = {place for place in touched if place in self._held and self._held[place].owner == seat}
        return self._worth(before.union(gets).difference(loses)) - self._worth(before)

    def _worth(self, places: Collection[int]) -> float:
        """The value of these properties together.

        Each is worth more with each other one of its set, and most with the last.
        """
        sets, worth = self._board.sets, 0.0
        counts = Counter(sets[place][0] for place in places)
        for place in places:
            deed, size = self._board.deeds[place], len(sets[place])
            share = (counts[sets[place][0]] - 1) / (size - 1) if size > 1 else 1
            worth += deed.price * (1 + (_SET_FACTOR - 1 if deed.kind == "street" else 0.5) * share**2)
            worth -= redemption(deed) if place in self._held and self._held[place].mortgaged else 0
        return worth

    def _owned(self, seat: int) -> list[int]:
        return [place for place, held in self._held.items() if held.owner == seat]

    def _has_set(self, place: int) -> bool:
        return all(p in self._held and self._held[p].owner == self._seat for p in self._board.sets[place])

    def _mortgage_priority(self, command: c.Manage) -> tuple[bool, int]:
        """A sort key: the properties that are missed least while mortgaged come first."""
        return self._has_set(command.position), self._board.deeds[command.position].rents[0]

    def _return_on(self, place: int, level: int) -> float:
        deed = self._board.deeds[place]
        return (deed.rents[level] - deed.rents[level - 1]) / max(1, deed.cost_of(level))
