"""The parts of a board, and the file that holds a whole one."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from parlour_protocol.boards.actions import (
    MAX_POSITIONS,
    MAX_SIZE,
    CardAction,
    Definition,
    Label,
    Money,
    Place,
    SquareAction,
)

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_TILES = 2 * MAX_POSITIONS
MAX_DECKS = 16
MAX_CARDS = 100
DEFAULT_THEME = "classic"

TileType = Literal[
    "START",
    "JAIL",
    "VACATION",
    "GO_TO_JAIL",
    "FREE_PARKING",
    "CHANCE",
    "TREASURE",
    "TAX",
    "UTILITY",
    "CUSTOM",
]
Title = Annotated[str, StringConstraints(max_length=200, pattern=r"\S")]
Description = Annotated[str, StringConstraints(max_length=4_000)]
Size = Annotated[int, Field(ge=3, le=MAX_SIZE)]
TrackLength = Annotated[int, Field(ge=4, le=MAX_POSITIONS)]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Id = Annotated[int, Field(ge=1, lt=2**53)]


class Header(Definition):
    """Play goes round `track_length` positions, by default 4 times the size, or as far as any is filled."""

    name: Title
    size: Size
    theme: Label = DEFAULT_THEME
    description: Description = ""
    track_length: TrackLength | None = None

    @model_validator(mode="after")
    def _track_fits(self) -> Self:
        if (self.track_length or 0) > self.size**2:
            raise ValueError(f"a board of size {self.size} has a track of at most {self.size**2} squares")
        return self

    def track(self, filled: Iterable[int]) -> int:
        return max(self.track_length or min(4 * self.size, self.size**2), max(filled, default=0) + 1)


class TileFields(Definition):
    """With no action, a tile does what its type suggests."""

    title: Title
    tile_type: TileType = "CUSTOM"
    description: Description = ""
    action: SquareAction = None
    metadata: dict[str, Any] = Field(default_factory=dict)


class Tile(TileFields):
    id: Id


class CityFields(Definition):
    """A city with no `color_group` is a set by itself."""

    country: Annotated[str, StringConstraints(max_length=200)] = ""
    color_group: Label | Literal[""] = ""
    base_price: Money = 100
    mortgage_value: Money = 50
    rent_base: Money = 10
    rent_house_1: Money = 50
    rent_house_2: Money = 150
    rent_house_3: Money = 450
    rent_house_4: Money = 625
    rent_hotel: Money = 750
    house_cost: Money = 50
    hotel_cost: Money = 50

    @property
    def rents(self) -> tuple[int, ...]:
        houses = (self.rent_house_1, self.rent_house_2, self.rent_house_3, self.rent_house_4)
        return (self.rent_base, *houses, self.rent_hotel)


class City(CityFields):
    """Its title and description are those of its display tile, which no other city shares."""

    id: Id
    tile_id: Id


class Filling(Definition):
    tile_id: Id | None = None
    city_id: Id | None = None
    override_action: SquareAction = None

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if (self.tile_id is None) == (self.city_id is None):
            raise ValueError("give exactly one of tile_id and city_id")
        return self


class Position(Filling):
    position: Place


class Group(Definition):
    name: Title
    color: Colour


class Card(Definition):
    text: Annotated[str, StringConstraints(max_length=500, pattern=r"\S")]
    action: CardAction


Cards = Annotated[list[Card], Field(min_length=1, max_length=MAX_CARDS)]


class BoardFile(Header):
    """A whole board. Its ids mean nothing outside it. With no `decks`, it gets the default two."""

    format: Literal["parlour-board"] = "parlour-board"
    format_version: Literal[1] = 1
    groups: Annotated[dict[Label, Group], Field(max_length=MAX_POSITIONS)] = Field(default_factory=dict)
    decks: Annotated[dict[Label, Cards], Field(max_length=MAX_DECKS)] | None = None
    tiles: Annotated[list[Tile], Field(max_length=MAX_TILES)]
    cities: Annotated[list[City], Field(max_length=MAX_POSITIONS)] = Field(default_factory=list)
    positions: list[Position]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        _once("tile id", (tile.id for tile in self.tiles))
        _once("city id", (city.id for city in self.cities))
        _once("display tile", (city.tile_id for city in self.cities))
        _once("position", (filled.position for filled in self.positions))
        _once("placed city", (filled.city_id for filled in self.positions if filled.city_id))
        tiles, cities = {tile.id for tile in self.tiles}, {city.id for city in self.cities}
        for city in self.cities:
            if city.tile_id not in tiles:
                raise ValueError(f"city {city.id} names tile {city.tile_id}, which is not in the file")
        for filled in self.positions:
            if filled.position >= self.size**2:
                raise ValueError(f"position {filled.position} is off a board of size {self.size}")
            if filled.tile_id not in tiles and filled.city_id not in cities:
                raise ValueError(f"position {filled.position} names a tile or city that is not in the file")
        return self


def _once(what: str, values: Iterable[int]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise ValueError(f"{what} {value} appears {count} times")
