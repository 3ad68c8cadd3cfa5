"""The events of a new board."""

from collections.abc import Sequence

from parlour_boards.design import events as e
from parlour_boards.design import specials
from parlour_boards.design.decks import default_decks
from parlour_boards.design.editor import Editor
from parlour_boards.design.state import Design, initial
from parlour_engine.core.events import Event
from parlour_protocol.boards.definition import BoardFile, Header


def blank(header: Header) -> BoardFile:
    return BoardFile(**header.model_dump(), tiles=[], positions=[])


def create(board_id: int, owner_id: str, file: BoardFile) -> Sequence[Event]:
    """The events that create a board from a file.

    A file with no positions at all gets the four specials. Any other is taken as it is.
    """
    created = e.BoardCreated(board_id, owner_id, file.model_dump(include=set(Header.model_fields)))
    return [created, *_built(created, file).finish()]


def unsaved(file: BoardFile) -> Design:
    """The design that a file describes, with no id and no owner. `create` refuses the same files."""
    editor = _built(e.BoardCreated(0, "", file.model_dump(include=set(Header.model_fields))), file)
    editor.finish()
    return editor.design


def _built(created: e.BoardCreated, file: BoardFile) -> Editor:
    editor = Editor(initial(created))
    first = editor.design.last_tile_id + 1
    tile_ids = {tile.id: number for number, tile in enumerate(file.tiles, first)}
    city_ids = {city.id: number for number, city in enumerate(file.cities, first)}
    for color_group, group in file.groups.items():
        editor.set_group(color_group, group)
    for name, cards in (default_decks() if file.decks is None else file.decks).items():
        editor.set_deck(name, cards)
    # The file has been checked whole, which spares the editor's search of the board for each part.
    for tile in file.tiles:
        editor.emit(e.TileAdded(tile.model_dump() | {"id": tile_ids[tile.id]}))
    for city in file.cities:
        editor.emit(
            e.CityAdded(editor.declared(city) | {"id": city_ids[city.id], "tile_id": tile_ids[city.tile_id]})
        )
    for filled in file.positions:
        tile_id, city_id = tile_ids.get(filled.tile_id or 0), city_ids.get(filled.city_id or 0)
        editor.emit(
            e.PositionFilled(filled.position, tile_id, city_id, filled.model_dump()["override_action"])
        )
    if not file.positions:
        specials.initialize(editor)
    return editor
