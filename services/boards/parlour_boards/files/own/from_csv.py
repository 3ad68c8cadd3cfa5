"""Our own CSV: a row for each square, then rows for what stands on none."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from parlour_boards.files import json_text
from parlour_boards.files.cells import Cell
from parlour_boards.files.checking import M, checked
from parlour_boards.files.notes import Notes, listed, quoted, unreadable
from parlour_boards.files.own import from_json, start
from parlour_boards.files.own.fields import NUMBERS, LoosePosition, coerce
from parlour_boards.files.own.guarded_text import unguard
from parlour_boards.files.own.writing import COLUMNS, NO_DECKS
from parlour_boards.files.table import Row, Table
from parlour_boards.files.track import fitted
from parlour_boards.files.words import normalised
from parlour_protocol.boards import definition as d

_COLUMNS = {normalised(name): name for name in COLUMNS}
_JSON_DEPTHS = {
    "action": from_json.MAX_DEPTH,
    "override_action": from_json.MAX_DEPTH,
    "metadata": json_text.MAX_DEPTH,
}


def column(heading: str) -> str | None:
    return _COLUMNS.get(normalised(heading))


def recognises(table: Table) -> bool:
    return {"record", "title", "tile_type"} <= set(map(column, table.headings))


def read(table: Table, name: str, notes: Notes) -> d.BoardFile:
    entries = [_Entry(row, notes) for row in table.rows]
    sheet = _Sheet(entries, notes)
    for entry in entries:
        sheet.add(entry)
    return sheet.board(name)


class _Entry:
    """A row's values, each taken out as it is used."""

    def __init__(self, row: Row, notes: Notes) -> None:
        self.where = row.where
        self.values: dict[str, Any] = {}
        self.places: dict[str, str] = {}
        for heading, cell in row.cells:
            if (name := column(heading)) is None:
                notes.warn(f"The unknown column {quoted(heading) if heading else cell.column} was dropped")
                continue
            if name in self.values:
                raise unreadable(f"two columns mean {name}", cell.where)
            self.places[name] = cell.where
            if name in _JSON_DEPTHS:
                self.values[name] = json_text.parse(cell.value, cell.where)
                json_text.check(self.values[name], f"{cell.where}, at $", _JSON_DEPTHS[name])
                self.values[name] = coerce(name, Cell(self.values[name], cell.where), notes)
            elif name in NUMBERS or name == "tile_type":
                self.values[name] = coerce(name, cell, notes)
            else:
                self.values[name] = unguard(cell)

    def take(self, model: type[M], names: Iterable[str], renamed: str = "", /, **more: Any) -> M:
        """Removes these values, and validates them as `model`.

        `renamed` is the model's name for the title.
        """
        keys = {renamed if name == "title" and renamed else name: name for name in names}
        fields = {key: self.values.pop(name) for key, name in keys.items() if name in self.values}
        places = {key: self.places.get(name, f"{self.where}, column {name!r}") for key, name in keys.items()}
        return checked(model, fields | more, self.where, places)


class _Sheet:
    def __init__(self, entries: list[_Entry], notes: Notes) -> None:
        self.notes = notes
        given = (entry.values.get(key, 0) for entry in entries for key in ("tile_id", "city_id"))
        self.new_ids = count(max(given, default=0) + 1)
        self.header: d.Header | None = None
        self.has_decks = False
        self.tiles: dict[int, d.Tile] = {}
        self.cities: dict[int, d.City] = {}
        self.displays: set[int] = set()
        self.positions: dict[int, LoosePosition] = {}
        self.groups: dict[str, d.Group] = {}
        self.decks: dict[str, list[d.Card]] = {}

    def add(self, entry: _Entry) -> None:
        values = entry.values
        if "record" not in values and "title" not in values:
            self.notes.warn("A row with no record and no title was skipped", entry.where)
            return
        record = normalised(values.pop("record", "city" if "base_price" in values else "tile"))
        if record in ("tile", "city"):
            self._square(entry, record == "city")
        elif record == "group":
            label = values.pop("color_group", "")
            if not label or label in self.groups:
                raise unreadable("a group needs a color_group of its own", entry.where)
            self.groups[label] = entry.take(d.Group, ("title", "color"), "name")
        elif record == "card":
            if "deck" not in values:
                raise unreadable("a card needs a deck", entry.where)
            card = entry.take(d.Card, ("title", "action"), "text")
            self.decks.setdefault(values.pop("deck"), []).append(card)
        elif record == "board" and self.header is None:
            self.has_decks = values.pop("deck", "").lower() == NO_DECKS
            self.header = entry.take(
                d.Header, ("title", "size", "theme", "description", "track_length"), "name"
            )
        else:
            cause = f"{quoted(record)} is not tile, city, group, card or the file's only board"
            raise unreadable(cause, entry.places["record"])
        if values:
            self.notes.warn(f"A {record} has no {listed(values)}, which was dropped", entry.where)

    def _square(self, entry: _Entry, is_city: bool) -> None:
        filling: dict[str, Any] = {"tile_id": self._tile(entry, is_city)}
        if is_city:
            city_id = entry.values.pop("city_id", None)
            if city_id is None or city_id in self.cities:
                city_id = next(self.new_ids)
            if missing := [n for n in d.CityFields.model_fields if n in NUMBERS and n not in entry.values]:
                self.notes.warn(f"A city has no {listed(missing)}, and took the default", entry.where)
            self.cities[city_id] = entry.take(d.City, d.CityFields.model_fields, id=city_id, **filling)
            self.displays.add(filling["tile_id"])
            filling = {"city_id": city_id}
        if "position" in entry.values:
            filled = entry.take(LoosePosition, ("position", "override_action"), **filling)
            if self.positions.setdefault(filled.position, filled) is not filled:
                raise unreadable(f"position {filled.position} is given twice", entry.places["position"])

    def _tile(self, entry: _Entry, is_city: bool) -> int:
        """Adds the row's tile, and returns its id.

        A later row may repeat a tile in brief. One that was copied and then changed is a new tile.
        """
        tile_id = entry.values.pop("tile_id", None) or next(self.new_ids)
        tile = entry.take(d.Tile, d.TileFields.model_fields, id=tile_id)
        first = self.tiles.setdefault(tile_id, tile)
        is_changed = any(getattr(first, name) != getattr(tile, name) for name in tile.model_fields_set)
        if is_changed or (is_city and tile_id in self.displays):
            self.notes.warn(
                "A row has an earlier row's tile_id, but differs, so it is a new tile", entry.where
            )
            tile_id = next(self.new_ids)
            self.tiles[tile_id] = tile.model_copy(update={"id": tile_id})
        return tile_id

    def board(self, name: str) -> d.BoardFile:
        board: dict[str, Any] = {
            "groups": self.groups,
            "decks": self.decks if self.decks or self.has_decks else None,
            "tiles": [dict(self.tiles[key]) for key in sorted(self.tiles)],
            "cities": [self.cities[key] for key in sorted(self.cities)],
            "positions": [dict(self.positions[key]) for key in sorted(self.positions)],
        }
        start.settle(board, self.notes)
        if self.header:
            return checked(d.BoardFile, board | dict(self.header), "")
        if not self.positions:
            raise unreadable("it has no squares and no board row")
        self.notes.warn("There is no board row, so the size follows from the squares")
        return checked(
            d.BoardFile, board | fitted(board["positions"][-1]["position"] + 1) | {"name": name}, ""
        )
