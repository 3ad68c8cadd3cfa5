"""A game's state, and the questions that the rules ask of it."""

import math
from collections.abc import Iterable

from msgspec import Struct

from parlour_boards.design.course import HOTEL, Course
from parlour_boards.game import board
from parlour_boards.game import events as e
from parlour_engine.core.rules import Ending
from parlour_protocol.boards.game import BoardsOptions, Phase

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
    """A seat's fortunes. `jail_tries` is None outside jail."""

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


class Town(Struct, frozen=True):
    """A roll is resolved at once. What it leaves to decide queues up as debts and offers."""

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
    def course(self) -> Course:
        return board.course(self.board)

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
        """The oldest; but a debtor who is owed money waits for it, as it may save them."""
        creditors = {debt.payee for debt in self.debts}
        return min(self.debts, key=lambda debt: debt.payer in creditors, default=None)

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
        return [self.holdings[other] for other in self.course.sets[place] if other in self.holdings]

    def has_set(self, seat: int, place: int) -> bool:
        return all(self.owner(other) == seat for other in self.course.sets[place])

    def buildings(self, places: Iterable[int]) -> tuple[int, int]:
        """Houses and hotels."""
        levels = [self.holdings[place].houses for place in places]
        return sum(level for level in levels if level < HOTEL), levels.count(HOTEL)

    def supply(self) -> tuple[int, int] | None:
        """The houses and hotels that the bank has left, if it can run out."""
        if not self.settings.limited_houses:
            return None
        share = max(1, self.course.streets / _STREETS)
        houses, hotels = self.buildings(self.holdings)
        return math.ceil(_HOUSES * share) - houses, math.ceil(_HOTELS * share) - hotels

    def building_value(self, place: int, down_to: int = 0) -> int:
        """What the bank pays for a street's buildings: half of what each cost."""
        deed = self.course.deeds[place]
        return sum(deed.cost_of(level + 1) // 2 for level in range(down_to, self.holdings[place].houses))

    def mortgage_value(self, place: int) -> int:
        """What mortgaging it would raise now."""
        can_mortgage = self.settings.mortgages and not self.holdings[place].is_mortgaged
        return self.course.deeds[place].mortgage if can_mortgage else 0

    def means(self, seat: int) -> int:
        """All that a player can raise without trading."""
        raised = sum(self.building_value(place) + self.mortgage_value(place) for place in self.owned_by(seat))
        return self.tokens[seat].cash + raised

    def equity(self, place: int) -> int:
        """A property's price, less any mortgage."""
        deed = self.course.deeds[place]
        return deed.price - self.holdings[place].is_mortgaged * deed.mortgage

    def net_worths(self) -> list[int]:
        """Cash, property at its price less any mortgage, and buildings at their cost."""
        worths, deeds = [token.cash for token in self.tokens], self.course.deeds
        for place, held in self.holdings.items():
            deed = deeds[place]
            built = min(held.houses, HOTEL - 1) * deed.house_cost + (held.houses == HOTEL) * deed.hotel_cost
            worths[held.owner] += self.equity(place) + built
        return worths


def initial(options: BoardsOptions) -> Town:
    return Town(Settings(*(getattr(options, name) for name in Settings.__struct_fields__)))
