"""Builds a board from the rows found in a foreign file."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from parlour_boards.files.checking import checked
from parlour_boards.files.foreign import columns, doubts, squares
from parlour_boards.files.foreign.actions import our_action
from parlour_boards.files.foreign.cards import Cards
from parlour_boards.files.foreign.columns import Record
from parlour_boards.files.foreign.kinds import NEVER_PRICED, PROPERTIES, Kind
from parlour_boards.files.foreign.places import Track
from parlour_boards.files.foreign.prices import Prices
from parlour_boards.files.foreign.squares import Square
from parlour_boards.files.foreign.sum_doubts import SumDoubts
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.foreign.usual_decks import usual_decks
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.table import Row, Table
from parlour_boards.files.track import fitted
from parlour_boards.files.words import normalised
from parlour_protocol.boards import definition as d
from parlour_protocol.boards.actions import MAX_POSITIONS
from parlour_protocol.boards.imports import FilledIn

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
    records: list[Record]
    decks: dict[str, list[Row]] = field(default_factory=dict)
    # The paths of the parts of a JSON file that were not read.
    dropped: list[str] = field(default_factory=list)


def from_table(table: Table, name: str, survey: Survey) -> d.BoardFile:
    _require_room(sum(len(row.cells) > 1 for row in table.rows))
    for heading in table.headings:
        survey.add_column(heading)
    survey.apply_mapping()
    records = columns.classify(table.rows, "column", survey)
    has_positions = len(table.headings) > 2 and any("position" in record.fields for record in records)
    remarks = {row.where for row in table.rows if has_positions and len(row.cells) == 1}
    for row in table.rows:
        if row.where in remarks:
            survey.notes.warn("A row with a single cell was taken for a remark, and skipped", row.where)
    return assemble(
        ParsedBoard({"name": name}, [each for each in records if each.where not in remarks]), survey
    )


def assemble(parsed: ParsedBoard, survey: Survey) -> d.BoardFile:
    _require_room(len(parsed.records))
    survey.notes.spend(sum(15 + len(record.spare) for record in parsed.records))
    doubts.about_names(parsed.records, survey)
    found = squares.squares(parsed.records, survey)
    sums = SumDoubts(found, survey)
    # The order of the questions decides only which meaning is suggested for a column that suits several.
    doubts.about_types(found, survey)
    doubts.about_positions(found, survey, likely_only=True)
    sums.about_prices()
    doubts.about_kinds(found, survey)
    if all(square.kind == "blank" for square in found):
        raise unreadable(
            "it holds no squares that can be recognised. Give them a name, and a type or a price"
        )
    track = Track(found, survey.notes)
    board = _parts(track, survey)
    doubts.about_groups(found, survey, likely_only=True)
    sums.about_rents()
    sums.about_other_sums()
    doubts.about_groups(found, survey)
    doubts.about_positions(found, survey)
    doubts.about_parts(found, parsed.dropped, survey)
    survey.defaults += (
        FilledIn(board=survey.board, position=place, meanings=list(square.filled))
        for place, square in sorted(track.squares.items())
        if square.filled
    )
    board["decks"] = _decks(parsed, track, survey.notes)
    return checked(d.BoardFile, parsed.header | fitted(track.length) | board, "")


def _require_room(count: int) -> None:
    if count > MAX_POSITIONS:
        raise unreadable(f"it has {count:,} squares, and a board holds {MAX_POSITIONS}")


def _parts(track: Track, survey: Survey) -> dict[str, Any]:
    """A file's tiles, cities, positions and groups."""
    placed = list(track.squares.values())
    same_kind = Counter(square.kind for square in placed)
    placeholders = [cell.value for s in placed if s.kind in NEVER_PRICED for cell in s.fields.values()]
    board: dict[str, Any] = {"tiles": [], "cities": [], "positions": [], "groups": {}}
    spellings: dict[str, str] = {}
    for place, square in sorted(track.squares.items()):
        prices, tile_id = Prices(square, survey), len(board["tiles"]) + 1
        board["tiles"].append(_tile(square, tile_id, prices, same_kind[square.kind], placeholders))
        if square.kind == "street":
            city = _city(square, prices, {"id": len(board["cities"]) + 1, "tile_id": tile_id}, spellings)
            board["cities"].append(city)
            board["positions"].append({"position": place, "city_id": city.id})
            if city.color_group and re.fullmatch("#[0-9a-fA-F]{6}", color := square.text("color")):
                board["groups"].setdefault(city.color_group, {"name": city.color_group, "color": color})
        else:
            board["positions"].append({"position": place, "tile_id": tile_id})
        prices.finish()
    return board


def _tile(square: Square, tile_id: int, prices: Prices, same_kind: int, placeholders: list[object]) -> d.Tile:
    action: object = None
    if square.kind in ("station", "utility"):
        action = prices.ownable(same_kind)
    elif cell := square.fields.get("action"):
        action = our_action(cell, prices.notes)
    if action is None and square.kind in ("tax", "start"):
        action = prices.tax() if square.kind == "tax" else prices.salary(placeholders)
    tile = {"id": tile_id, "title": square.title, "tile_type": _TILE_TYPES.get(square.kind, "CUSTOM")}
    tile |= {"description": square.text("description"), "action": action}
    places = {"title" if name == "name" else name: cell.where for name, cell in square.fields.items()}
    return checked(d.Tile, tile, square.where, places)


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
    properties = {p: s.title for p, s in track.squares.items() if s.kind in PROPERTIES}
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
