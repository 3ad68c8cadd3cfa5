"""Our own JSON: an exported file, or the document that the API serves."""

from typing import Any

from pydantic import BaseModel

from parlour_boards.files import json_text
from parlour_boards.files.checking import check_size, checked
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.own import start
from parlour_boards.files.own.fields import LoosePosition, known, part
from parlour_boards.files.words import normalised
from parlour_protocol.boards.actions import MAX_ACTION_PARTS
from parlour_protocol.boards.definition import MAX_TILES, BoardFile, City, Header, Tile
from parlour_protocol.boards.documents import BoardDocument

# Each part of an action may lie in a list inside the one before, so a sound board can be this deep.
MAX_DEPTH = 2 * MAX_ACTION_PARTS + 8
_PARTS: dict[str, type[BaseModel]] = {"tiles": Tile, "cities": City, "positions": LoosePosition}


def recognises(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    keys = {normalised(key): inner for key, inner in value.items()}
    if str(keys.get("format")).lower() == "parlour-board":
        return True
    return {"tiles", "positions"} <= keys.keys() and ("size" in keys or "specialpositions" in keys)


def read(value: dict[str, Any], path: str, name: str, notes: Notes) -> BoardFile:
    if isinstance(value.get("board"), dict):
        value = _from_document(value, path, notes)
    board = known(BoardFile, value, path, notes)
    check_size(board.get("groups"), f"{path}.groups", notes)
    if board.get("name") in (None, ""):
        notes.warn(f"A board has no name, so it is called {quoted(name)}", path)
        board["name"] = name
    board.setdefault("cities", [])
    for key, model in _PARTS.items():
        entries = _entries(board, key, path)
        board[key] = [part(model, each, f"{path}.{key}[{n}]", notes) for n, each in enumerate(entries)]
    for n, tile in enumerate(board["tiles"]):
        json_text.check(tile["metadata"], f"{path}.tiles[{n}].metadata")
    start.settle(board, notes)
    return checked(BoardFile, board, path)


def _entries(board: dict[str, Any], key: str, path: str) -> list[dict[str, Any]]:
    entries = board.get(key)
    if not isinstance(entries, list) or len(entries) > MAX_TILES:
        raise unreadable(f"it must be a list of at most {MAX_TILES:,} objects", f"{path}.{key}")
    for n, entry in enumerate(entries):
        if not isinstance(entry, dict):
            raise unreadable("it must be an object", f"{path}.{key}[{n}]")
    return entries


def _from_document(value: dict[str, Any], path: str, notes: Notes) -> dict[str, Any]:
    """Converts an API document to a file's fields.

    It repeats each tile and city where it stands, and the copies must agree.
    """
    check_size(value, path, notes)
    document = checked(BoardDocument, known(BoardDocument, value, path, notes), path)
    tiles = {tile.id: tile for tile in document.tiles}
    cities = {city.id: city for city in document.cities}
    for n, square in enumerate(document.positions):
        if (square.tile and tiles.get(square.tile.id) != square.tile) or (
            square.city and cities.get(square.city.id) != square.city
        ):
            raise unreadable("it differs from its entry in tiles or cities", f"{path}.positions[{n}]")
    for n, city in enumerate(document.cities):
        display = tiles.get(city.tile_id)
        if display and (display.title, display.description) != (city.title, city.description):
            raise unreadable("its title or description differs from its tile's", f"{path}.cities[{n}]")
    return document.board.model_dump(include=set(Header.model_fields)) | {
        "groups": document.groups,
        "decks": document.decks,
        "tiles": [dict(tile) for tile in document.tiles],
        "cities": [city.model_dump(include=set(City.model_fields)) for city in document.cities],
        "positions": [
            {
                "position": square.position,
                "tile_id": square.tile and square.tile.id,
                "city_id": square.city and square.city.id,
                "override_action": square.override_action,
            }
            for square in document.positions
        ],
    }
