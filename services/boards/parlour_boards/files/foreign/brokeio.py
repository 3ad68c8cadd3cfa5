"""Django's `dumpdata` of Broke.io, where old `boardtile` rows stand beside `boardposition` rows."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from parlour_boards.design.specials import SPECIALS, default_places
from parlour_boards.files.cells import Cell
from parlour_boards.files.checking import checked
from parlour_boards.files.foreign import kinds
from parlour_boards.files.foreign.actions import our_action
from parlour_boards.files.foreign.dump import Dump, Record
from parlour_boards.files.foreign.usual_decks import usual_decks
from parlour_boards.files.notes import Notes, quoted, spans, unreadable
from parlour_boards.files.own import start
from parlour_boards.files.own.fields import LoosePosition, coerce
from parlour_protocol.boards import actions as a
from parlour_protocol.boards import definition as d


class _Placed(NamedTuple):
    row: Record
    tile: Record
    city: Record | None

    @property
    def tile_type(self) -> str:
        tile_type = str(self.tile.fields.get("tile_type")).upper()
        return "" if self.city else tile_type.replace("FREE_PARKING", "VACATION")


def read(dump: Dump, record: Record, name: str, notes: Notes) -> d.BoardFile:
    if not record.fields.get("name"):
        notes.warn(f"A board has no name, so it is called {quoted(name)}", record.path)
    header = checked(d.Header, {"name": name} | _fields(d.Header, record, notes), record.path)
    board: dict[str, Any] = {"tiles": [], "cities": [], "positions": []}
    tile_ids: dict[str, int] = {}
    for place, placed in sorted(_layout(dump, record, header.size, notes).items()):
        notes.spend(20 + placed.tile.weight)
        # A city stands at one position, so one that the dump places twice is copied.
        if placed.city or placed.tile.path not in tile_ids:
            tile_ids[placed.tile.path] = len(board["tiles"]) + 1
            board["tiles"].append(dict(_tile(placed, tile_ids[placed.tile.path], notes)))
        filling = {"tile_id": tile_ids[placed.tile.path]}
        if placed.city:
            city = _fields(d.CityFields, placed.city, notes) | filling | {"id": len(board["cities"]) + 1}
            board["cities"].append(checked(d.City, city, placed.city.path))
            filling = {"city_id": city["id"]}
        override = our_action(placed.row.cell("override_action"), notes)
        filled = {"position": place, "override_action": override, **filling}
        board["positions"].append(dict(checked(LoosePosition, filled, placed.row.path)))
    start.settle(board, notes)
    return _with_decks(checked(d.BoardFile, dict(header) | board, record.path), notes)


def _layout(dump: Dump, board: Record, size: int, notes: Notes) -> dict[int, _Placed]:
    layout = _rows(dump, "boardtile", board, notes)
    own = {placed.tile_type for placed in layout.values()}
    automatic = {
        (place, SPECIALS[name].tile_type, SPECIALS[name].title)
        for name, place in default_places(size).items()
    }
    for place, placed in _rows(dump, "boardposition", board, notes).items():
        title = placed.tile.cell("title").text()
        if (place, placed.tile_type, title) in automatic and placed.tile_type in own:
            notes.warn(
                "An automatic special was dropped, as the legacy layout has its own", f"{title} at {place}"
            )
            continue
        if (old := layout.get(place)) and old.tile is not placed.tile:
            lost = f"{quoted(old.tile.fields.get('title'))} at {place}"
            notes.warn("A legacy row was dropped, as a position row has its place", lost)
        layout[place] = placed
    return layout


def _rows(dump: Dump, model: str, board: Record, notes: Notes) -> dict[int, _Placed]:
    rows: dict[int, _Placed] = {}
    for row in dump.rows_of(board, model):
        tile, city = dump.linked(row, "tile"), dump.linked(row, "city")
        if city:
            display = dump.linked(city, "tile")
            if display is None or (tile and tile is not display):
                raise unreadable("its city must have a tile, and the row no other", row.path)
            tile = display
        elif tile is None:
            notes.warn("A row with neither tile nor city was dropped", row.path)
            continue
        elif model == "boardtile":
            city = dump.city_of(tile)
        place = row.cell("position").integer(notes)
        if place in rows:
            raise unreadable(f"position {place} is also given in {rows[place].row.path}", row.path)
        rows[place] = _Placed(row, tile, city)
    return rows


def _fields(model: type[BaseModel], record: Record, notes: Notes) -> dict[str, Any]:
    given = (name for name in model.model_fields if record.fields.get(name) not in (None, ""))
    return {name: coerce(name, record.cell(name), notes) for name in given}


def _tile(placed: _Placed, tile_id: int, notes: Notes) -> d.Tile:
    fields = _fields(d.TileFields, placed.tile, notes)
    action, title = (
        our_action(placed.tile.cell("action"), notes),
        Cell(fields.get("title"), placed.tile.path).text(),
    )
    if placed.city and fields.get("tile_type") in ("CITY", "PROPERTY"):
        fields["tile_type"] = "CUSTOM"
    if action is None and placed.tile_type == "UTILITY":
        action = a.Ownable(kind="station" if kinds.of_name(title) == "station" else "utility")
        notes.warn(f"A UTILITY tile with no price became a {action.kind}, on the usual terms", quoted(title))
    if action is None and placed.tile_type == "TAX":
        notes.warn("A tax has no amount, so the usual applies", quoted(title))
    return checked(d.Tile, fields | {"id": tile_id, "action": action}, placed.tile.path)


def _with_decks(board: d.BoardFile, notes: Notes) -> d.BoardFile:
    tiles, displays = (
        {tile.id: tile for tile in board.tiles},
        {city.id: city.tile_id for city in board.cities},
    )
    properties: dict[int, str] = {}
    groups: set[str] = set()
    for filled in board.positions:
        tile = tiles[filled.tile_id or displays[filled.city_id or 0]]
        action = filled.override_action or tile.action
        if filled.city_id or isinstance(action, a.Ownable):
            properties[filled.position] = tile.title
        if filled.tile_id and isinstance(action, a.Ownable):
            groups.add(action.group or action.kind)
    places = {filled.position for filled in board.positions}
    length = board.track(places)
    if gaps := [place for place in range(length) if place not in places]:
        notes.warn(f"The track has gaps: nothing stands at {spans(gaps)}")
    notes.warn("A dump has no cards, so the usual decks are used")
    return board.model_copy(update={"decks": usual_decks(properties, length, groups)})
