"""Writes a board as our own JSON or CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any, Literal

from parlour_boards.files.own.guarded_text import as_json, guard
from parlour_protocol.boards.definition import MAX_FILE_BYTES, BoardFile, CityFields

TERMS = tuple(name for name in CityFields.model_fields if name != "country")
COLUMNS = (
    *("position", "record", "title", "tile_type", *TERMS, "country", "description"),
    *("action", "override_action", "metadata", "tile_id", "city_id"),
    *("deck", "color", "size", "theme", "track_length"),
)
# In the board's row, this tells a board with no decks from one that takes the default two.
NO_DECKS = "no decks"


def write(board: BoardFile, format: Literal["json", "csv"]) -> bytes:
    if format == "json":
        indented = board.model_dump_json(indent=2).encode() + b"\n"
        return indented if len(indented) <= MAX_FILE_BYTES else board.to_json()
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, COLUMNS)
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in _rows(board.model_dump()))
    text = sheet.getvalue()
    # Excel needs a byte order mark to see UTF-8. ASCII needs none, so it is left out for other readers' sake.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return as_json(value) if value else ""
    return guard(value) if isinstance(value, str) else value


def _rows(board: dict[str, Any]) -> Iterator[dict[str, Any]]:
    tiles = {tile.pop("id"): tile for tile in board["tiles"]}
    cities = {city.pop("id"): city for city in board["cities"]}
    unwritten = dict(tiles)

    def tile_row(tile_id: int) -> dict[str, Any]:
        # A shared tile is written in full only once, or one long description could fill the file.
        brief = {name: tiles[tile_id][name] for name in ("title", "tile_type")}
        return {"record": "tile", "tile_id": tile_id, **unwritten.pop(tile_id, brief)}

    def city_row(city_id: int) -> dict[str, Any]:
        city = cities.pop(city_id)
        return {**tile_row(city["tile_id"]), **city, "record": "city", "city_id": city_id}

    for filled in sorted(board["positions"], key=lambda filled: filled["position"]):
        row = city_row(filled["city_id"]) if filled["city_id"] else tile_row(filled["tile_id"])
        yield row | {"position": filled["position"], "override_action": filled["override_action"]}
    yield from map(city_row, list(cities))
    yield from map(tile_row, list(unwritten))
    for label, group in board["groups"].items():
        yield {"record": "group", "color_group": label, "title": group["name"], "color": group["color"]}
    for deck, cards in (board["decks"] or {}).items():
        for card in cards:
            yield {"record": "card", "deck": deck, "title": card["text"], "action": card["action"]}
    header = {name: board[name] for name in ("description", "size", "theme", "track_length")}
    yield header | {"record": "board", "title": board["name"], "deck": NO_DECKS * (board["decks"] == {})}
