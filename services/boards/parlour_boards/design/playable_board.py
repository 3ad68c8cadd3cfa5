"""A board ready for play, with every default filled in. Validation, analysis and the game all read this."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

from parlour_protocol.boards import actions as a
from parlour_protocol.boards.definition import TileType
from parlour_protocol.boards.documents import Layout, PlacedSquare

# After so many landings in one roll, the next square has no effect. So too a card drawn this deep in cards.
MAX_LANDINGS = 8
MAX_CARD_DEPTH = 3
HOTEL = 5
DEFAULT_SALARY = 200

_SUGGESTED: dict[TileType, a.Nestable | a.Ownable] = {
    "VACATION": a.Plain(type="rest"),
    "FREE_PARKING": a.Plain(type="rest"),
    "GO_TO_JAIL": a.SendToJail(),
    "CHANCE": a.DrawCard(deck="chance"),
    "TREASURE": a.DrawCard(deck="treasure"),
    "TAX": a.Transfer(type="pay", amount=200),
    "UTILITY": a.Ownable(kind="utility"),
}
USUAL_TERMS = {"station": (200, (25, 50, 100, 200)), "utility": (150, (4, 10))}


@dataclass(frozen=True)
class Deed:
    """A property's price and rents.

    `rents` goes by houses for a street, and otherwise by how many of the group the owner has.
    """

    kind: Literal["street", "station", "utility"]
    group: str
    price: int
    mortgage: int
    rents: tuple[int, ...]
    house_cost: int = 0
    hotel_cost: int = 0

    def cost_of(self, level: int) -> int:
        """The cost of the building that brings the street to this level."""
        return self.hotel_cost if level == HOTEL else self.house_cost

    def rent_for(self, owned: int) -> int:
        return self.rents[min(owned, len(self.rents)) - 1]


@dataclass(frozen=True)
class Square:
    """One square of the track. A property with an action is first bought or paid for, and then acts."""

    title: str
    action: a.Nestable | None = None
    deed: Deed | None = None


class PlayableBoard:
    """A layout's squares, deeds, sets and jails, indexed by position."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.decks = layout.decks
        placed = {square.position: square for square in layout.positions}
        self.length = layout.board.track_length
        self.gaps = [place for place in range(self.length) if place not in placed]
        self.jails = [
            place for place, square in placed.items() if square.tile and square.tile.tile_type == "JAIL"
        ]
        self.squares = [
            _square(placed[place]) if place in placed else Square("") for place in range(self.length)
        ]
        # The start's `collect` is the salary, paid once whether it is passed or landed on.
        self.salary, start = DEFAULT_SALARY, self.squares[0]
        if isinstance(start.action, a.Transfer) and start.action.type == "collect":
            self.salary, self.squares[0] = start.action.amount, Square(start.title)
        self.deeds = {place: square.deed for place, square in enumerate(self.squares) if square.deed}
        self.streets = sum(deed.kind == "street" for deed in self.deeds.values())
        self.mean_price = sum(deed.price for deed in self.deeds.values()) // max(1, len(self.deeds))
        self.groups: dict[str, list[int]] = {}
        by_set: dict[tuple[str, str | int], list[int]] = {}
        for place, deed in self.deeds.items():
            self.groups.setdefault(deed.group, []).append(place)
            by_set.setdefault((deed.kind, deed.group or place), []).append(place)
        # For each property, all those of its kind and group.
        self.sets = {place: tuple(places) for places in by_set.values() for place in places}

    def jail(self, order: a.SendToJail | None = None) -> int | None:
        if order and order.target_position in self.jails:
            return order.target_position
        return self.jails[0] if self.jails else None

    def steps(self, place: int, move: a.MoveTo | a.MoveBy | a.MoveToNearest) -> int:
        """How far a move goes from here; 0 if it has nowhere to go. A move to here is a whole lap."""
        if isinstance(move, a.MoveBy):
            return move.steps
        targets = [move.position] if isinstance(move, a.MoveTo) else self.groups.get(move.group)
        if not targets or targets[0] >= self.length:
            return 0
        return (targets[bisect_right(targets, place) % len(targets)] - place - 1) % self.length + 1


def _square(placed: PlacedSquare) -> Square:
    if city := placed.city:
        deed = Deed(
            "street",
            city.color_group,
            city.base_price,
            city.mortgage_value,
            city.rents,
            city.house_cost,
            city.hotel_cost,
        )
        action = None if isinstance(placed.override_action, a.Ownable) else placed.override_action
        return Square(city.title, action, deed)
    assert placed.tile is not None
    chosen = placed.override_action or placed.tile.action or _SUGGESTED.get(placed.tile.tile_type)
    if not isinstance(chosen, a.Ownable):
        return Square(placed.tile.title, chosen)
    usual_price, usual_rents = USUAL_TERMS[chosen.kind]
    price = usual_price if chosen.price is None else chosen.price
    mortgage = price // 2 if chosen.mortgage_value is None else chosen.mortgage_value
    deed = Deed(chosen.kind, chosen.group or chosen.kind, price, mortgage, tuple(chosen.rents or usual_rents))
    return Square(placed.tile.title, None, deed)
