"""Builds a board from the rows found in a foreign file."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from parlour_boards.files.checking import checked
from parlour_boards.files.foreign import columns, squares
from parlour_boards.files.foreign.actions import our_action
from parlour_boards.files.foreign.cards import Cards
from parlour_boards.files.foreign.columns import Fields
from parlour_boards.files.foreign.kinds import Kind
from parlour_boards.files.foreign.places import Track
from parlour_boards.files.foreign.prices import Prices
from parlour_boards.files.foreign.squares import Square, text
from parlour_boards.files.foreign.usual_decks import usual_decks
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.table import Row, Table
from parlour_boards.files.track import fitted
from parlour_boards.files.words import normalised
from parlour_protocol.boards import definition as d
from parlour_protocol.boards.actions import MAX_POSITIONS

_TILE_TYPES: dict[Kind, d.TileType] = {
    "station": "UTILITY",
    "utility": "UTILITY",
    "start": "START",
    "jail": "JAIL",
    "go_to_jail": "GO_TO_JAIL",
    "parking": "FREE_PARKING",
    "vacation": "VACATION",
    "chance": "CHANCE",
    "treasure": "TREASURE",
    "tax": "TAX",
}


@dataclass
class ParsedBoard:
    header: dict[str, Any]
    squares: list[tuple[str, Fields]] = field(default_factory=list)
    decks: dict[str, list[Row]] = field(default_factory=dict)


def from_table(table: Table, name: str, notes: Notes) -> d.BoardFile:
    has_positions = columns.FieldMatch("position") in map(columns.match_field, table.headings)
    rows = []
    for row in table.rows:
        if has_positions and len(row.cells) == 1 and len(table.headings) > 2:
            notes.warn("A row with a single cell was taken for a remark, and skipped", row.where)
        else:
            rows.append(row)
    classified = zip((row.where for row in rows), columns.classify(rows, "column", notes), strict=True)
    return assemble(ParsedBoard({"name": name}, list(classified)), notes)


def assemble(parsed: ParsedBoard, notes: Notes) -> d.BoardFile:
    if len(parsed.squares) > MAX_POSITIONS:
        raise unreadable(f"it has {len(parsed.squares):,} squares, and a board holds {MAX_POSITIONS}")
    notes.spend(15 * len(parsed.squares))
    found = [square for where, fields in parsed.squares if (square := squares.square(fields, where, notes))]
    if all(square.kind == "other" for square in found):
        raise unreadable(
            "it holds no squares that can be recognised. Give them a name, and a type or a price"
        )
    track = Track(found, notes)
    same_kind = Counter(square.kind for square in found)
    board: dict[str, Any] = {"tiles": [], "cities": [], "positions": [], "groups": {}}
    spellings: dict[str, str] = {}
    for place, square in sorted(track.squares.items()):
        prices, tile_id = Prices(square, notes), len(board["tiles"]) + 1
        board["tiles"].append(_tile(square, tile_id, prices, same_kind[square.kind]))
        if square.kind == "street":
            city = _city(square, prices, {"id": len(board["cities"]) + 1, "tile_id": tile_id}, spellings)
            board["cities"].append(city)
            board["positions"].append({"position": place, "city_id": city.id})
            if city.color_group and re.fullmatch("#[0-9a-fA-F]{6}", color := text(square.fields, "color")):
                board["groups"].setdefault(city.color_group, {"name": city.color_group, "color": color})
        else:
            board["positions"].append({"position": place, "tile_id": tile_id})
        prices.finish()
    board["decks"] = _decks(parsed, track, notes)
    return checked(d.BoardFile, parsed.header | fitted(track.length) | board, "")


def _tile(square: Square, tile_id: int, prices: Prices, same_kind: int) -> d.Tile:
    action: object = None
    if square.kind in ("station", "utility"):
        action = prices.ownable(same_kind)
    elif cell := square.fields.get("action"):
        action = our_action(cell, prices.notes)
    if action is None and square.kind in ("tax", "start"):
        action = prices.tax() if square.kind == "tax" else prices.salary()
    tile = {"id": tile_id, "title": square.title, "tile_type": _TILE_TYPES.get(square.kind, "CUSTOM")}
    tile |= {"description": text(square.fields, "description"), "action": action}
    return checked(d.Tile, tile, square.where, {name: cell.where for name, cell in square.fields.items()})


def _city(square: Square, prices: Prices, ids: dict[str, int], spellings: dict[str, str]) -> d.City:
    """A street's city.

    Group names that differ only in case or spacing are merged, or a typo would split a set.
    """
    city = prices.street()
    label = city["color_group"]
    city["color_group"] = spellings.setdefault(normalised(label) or label, label)
    if city["color_group"] != label:
        prices.notes.warn(
            f"The group {quoted(label)} was taken for {quoted(city['color_group'])}", square.where
        )
    return checked(d.City, city | ids, square.where)


def _decks(parsed: ParsedBoard, track: Track, notes: Notes) -> dict[str, list[d.Card]]:
    kinds = {square.kind for square in track.squares.values()}
    properties = {p: s.title for p, s in track.squares.items() if s.kind in ("street", "station", "utility")}
    decks, reader = usual_decks(properties, track.length, kinds), Cards(track, notes)
    for name in decks:
        rows = parsed.decks.get(name, [])
        if len(rows) > d.MAX_CARDS:
            raise unreadable(f"a deck holds at most {d.MAX_CARDS} cards", rows[d.MAX_CARDS].where)
        notes.spend(20 * len(rows))
        if cards := [card for row in rows if (card := reader.card(row))]:
            decks[name] = cards
        elif name in kinds:
            notes.warn("The file has no cards for a deck, so the usual ones are used", name)
    return decks
