"""The rules for changing a board."""

from collections import Counter
from typing import Any, TypeVar

import msgspec
from pydantic import ValidationError

from parlour_boards.design import events as e
from parlour_boards.design.state import IDS_PER_BOARD, Design, evolve
from parlour_boards.design.themes import default_group
from parlour_boards.design.wording import numbered, quoted
from parlour_engine.core.events import Data
from parlour_protocol.boards import definition as d
from parlour_protocol.boards.actions import MAX_POSITIONS, Definition
from parlour_protocol.errors import Code, Refusal, malformed

D = TypeVar("D", bound=Definition)

# Under the limit on a file, so that whatever can be built can be exported and imported again.
MAX_BOARD_BYTES = 2_000_000
_MAX_TILE_BYTES = 64 * 1024
_DISPLAY_FIELDS = ("title", "description")


class Editor:
    """Collects one command's events, and keeps `design` up to date with them. Fields come as JSON data."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.events: list[e.DesignEvent] = []

    def emit(self, event: e.DesignEvent) -> None:
        self.design = evolve(self.design, event)
        self.events.append(event)

    def finish(self) -> list[e.DesignEvent]:
        if self.events and not self.design.is_deleted:
            _require_room(self.design)
        return self.events

    def change_header(self, changes: Data) -> None:
        header = checked(d.Header, self.design.header | changes, "board")
        if beyond := [place for place in self.design.positions if place >= header.size**2]:
            title = self._title_at(last := max(beyond))
            raise _conflict(
                f"A board of size {header.size} has no square {last}. First move {title} from it."
            )
        if header.model_dump() != self.design.header:
            self.emit(e.BoardChanged(header.model_dump()))

    def add_tile(self, fields: Data) -> int:
        number = self.design.last_tile_id + 1
        self.emit(e.TileAdded(_tile(fields | {"id": number})))
        return number

    def change_tile(self, tile_id: int, changes: Data) -> None:
        before = self.tile(tile_id)
        tile = _tile(before | changes)
        if 0 in self._places_of_tile(tile_id) and before["tile_type"] == "START" != tile["tile_type"]:
            raise _start_stays()
        if tile != before:
            self.emit(e.TileChanged(tile))

    def delete_tile(self, tile_id: int) -> None:
        title = self._title(tile_id)
        if places := self._places_of_tile(tile_id):
            raise _conflict(f"{title} is on {numbered('square', places)}. Remove it from the track first.")
        if self._is_display_tile(tile_id):
            raise _conflict(f"{title} is the display tile of a city. Delete the city.")
        self.emit(e.TileDeleted(tile_id))

    def add_city(self, fields: Data) -> int:
        """Adds a city. With a `tile_id` it takes that display tile, and with a `title` it gets a new one."""
        display, fields = _split_display(fields)
        if ("title" in display) == (fields.get("tile_id") is not None):
            raise Refusal(Code.VALIDATION_ERROR, "A city takes exactly one of title and tile_id.")
        if "title" in display:
            fields["tile_id"] = self.add_tile(display)
        elif self._is_display_tile(fields["tile_id"]):
            raise _conflict(f"{self._title(fields['tile_id'])} is already the display tile of a city.")
        else:
            self.change_tile(fields["tile_id"], display)
        number = self.design.last_city_id + 1
        self.emit(e.CityAdded(self.declared(checked(d.City, fields | {"id": number}, "city"))))
        return number

    def change_city(self, city_id: int, changes: Data) -> None:
        before = self.city(city_id)
        display, changes = _split_display(changes)
        self.change_tile(before["tile_id"], display)
        if (city := self.declared(checked(d.City, before | changes, "city"))) != before:
            self.emit(e.CityChanged(city))

    def delete_city(self, city_id: int) -> None:
        tile_id = self.city(city_id)["tile_id"]
        if (place := self._place_of_city(city_id)) is not None:
            raise _conflict(f"{self._title(tile_id)} is on square {place}. Remove it from the track first.")
        self.emit(e.CityDeleted(city_id))
        if not self._places_of_tile(tile_id):
            self.emit(e.TileDeleted(tile_id))

    def fill(self, place: int, filling: d.Filling, *, replacing: bool = False) -> None:
        self.require_on_board(place)
        is_start = filling.tile_id is not None and self.tile(filling.tile_id)["tile_type"] == "START"
        elsewhere = None if filling.city_id is None else self._place_of_city(self.city(filling.city_id)["id"])
        if place in self.design.positions and not replacing:
            raise _conflict(f"Square {place} is taken by {self._title_at(place)}.")
        if elsewhere is not None and elsewhere != place:
            raise _conflict(f"{self._title_at(elsewhere)} is already on square {elsewhere}.")
        if place == 0 and not is_start:
            raise _start_stays()
        filled = e.PositionFilled(
            place, filling.tile_id, filling.city_id, filling.model_dump()["override_action"]
        )
        if self.design.positions.get(place) != filled:
            self.emit(filled)

    def clear(self, place: int) -> None:
        self.require_on_board(place)
        if place == 0:
            raise _start_stays()
        if place not in self.design.positions:
            raise Refusal(Code.NOT_FOUND, f"Square {place} is empty.")
        self.emit(e.PositionCleared(place))

    def set_group(self, color_group: str, group: d.Group) -> None:
        if self.design.groups.get(color_group) != group.model_dump():
            self.emit(e.GroupDeclared(color_group, group.name, group.color))

    def delete_group(self, color_group: str) -> None:
        if color_group not in self.design.groups:
            raise Refusal(Code.NOT_FOUND, "This board has no such group.")
        for city in self.design.cities.values():
            if city["color_group"] == color_group:
                raise _conflict(f"{self._title(city['tile_id'])} is in that group. Give it another first.")
        self.emit(e.GroupDeleted(color_group))

    def set_deck(self, name: str, cards: list[d.Card]) -> None:
        written = tuple(card.model_dump() for card in cards)
        if self.design.decks.get(name) != written:
            self.emit(e.DeckWritten(name, written))

    def delete_deck(self, name: str) -> None:
        if name not in self.design.decks:
            raise Refusal(Code.NOT_FOUND, "This board has no such deck.")
        self.emit(e.DeckDeleted(name))

    def declared(self, city: d.City) -> Data:
        """The city as data. Declares its colour group first, if the board lacks it."""
        if city.color_group and city.color_group not in self.design.groups:
            self.set_group(city.color_group, default_group(city.color_group))
        return city.model_dump()

    def tile(self, tile_id: int) -> Data:
        if tile_id not in self.design.tiles:
            raise Refusal(Code.NOT_FOUND, f"Board {self.design.id} has no tile {tile_id}.")
        return self.design.tiles[tile_id]

    def city(self, city_id: int) -> Data:
        if city_id not in self.design.cities:
            raise Refusal(Code.NOT_FOUND, f"Board {self.design.id} has no city {city_id}.")
        return self.design.cities[city_id]

    def _places_of_tile(self, tile_id: int) -> list[int]:
        return sorted(place for place, filled in self.design.positions.items() if filled.tile_id == tile_id)

    def _place_of_city(self, city_id: int) -> int | None:
        return next(
            (place for place, filled in self.design.positions.items() if filled.city_id == city_id), None
        )

    def _is_display_tile(self, tile_id: int) -> bool:
        return any(city["tile_id"] == tile_id for city in self.design.cities.values())

    def _title(self, tile_id: int) -> str:
        return quoted(self.tile(tile_id)["title"])

    def _title_at(self, place: int) -> str:
        filled = self.design.positions[place]
        return self._title(filled.tile_id or self.city(filled.city_id or 0)["tile_id"])

    def require_on_board(self, place: int) -> None:
        count = self.design.size**2
        if not 0 <= place < count:
            raise Refusal(
                Code.VALIDATION_ERROR, f"Square {place} is off the board, which has 0 to {count - 1}."
            )


def checked(model: type[D], fields: Any, what: str) -> D:
    try:
        return model.model_validate(fields, by_name=False)
    except ValidationError as error:
        raise malformed(error, what) from None


def _tile(fields: Data) -> Data:
    return checked(d.Tile, fields, "tile").model_dump()


def _split_display(fields: Data) -> tuple[Data, Data]:
    display = {name: fields[name] for name in _DISPLAY_FIELDS if fields.get(name) is not None}
    return display, {name: value for name, value in fields.items() if name not in _DISPLAY_FIELDS}


def _require_room(design: Design) -> None:
    for what, count, most in (
        ("tiles", len(design.tiles), d.MAX_TILES),
        ("cities", len(design.cities), MAX_POSITIONS),
        ("groups", len(design.groups), MAX_POSITIONS),
        ("decks", len(design.decks), d.MAX_DECKS),
        ("tiles in its lifetime", design.last_tile_id - design.id * IDS_PER_BOARD, IDS_PER_BOARD - 1),
        ("cities in its lifetime", design.last_city_id - design.id * IDS_PER_BOARD, IDS_PER_BOARD - 1),
    ):
        if count > most:
            raise Refusal(Code.TOO_LARGE, f"A board has at most {most} {what}.")
    encode = msgspec.json.encode
    uses = Counter(filled.tile_id for filled in design.positions.values())
    size = len(encode([design.header, design.cities, design.positions, design.groups, design.decks]))
    for number, tile in design.tiles.items():
        if (tile_size := len(encode(tile))) > _MAX_TILE_BYTES:
            raise Refusal(Code.TOO_LARGE, f"The tile {tile['title']!r} takes over {_MAX_TILE_BYTES} bytes.")
        # A document spells a tile out at each of its positions.
        size += tile_size * max(1, uses[number])
    if size > MAX_BOARD_BYTES:
        raise Refusal(Code.TOO_LARGE, f"The board would take {size} bytes; the limit is {MAX_BOARD_BYTES}.")


def _conflict(message: str) -> Refusal:
    return Refusal(Code.BOARD_CONFLICT, message)


def _start_stays() -> Refusal:
    return _conflict("Square 0 is the start, and must hold a tile of the type Start.")
