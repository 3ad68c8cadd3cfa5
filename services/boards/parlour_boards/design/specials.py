"""The four squares that every board is given."""

from parlour_boards.design import events as e
from parlour_boards.design.editor import Editor
from parlour_boards.design.state import Design
from parlour_protocol.boards import actions as a
from parlour_protocol.boards.definition import Filling, TileFields
from parlour_protocol.boards.documents import Special

SPECIALS: dict[Special, TileFields] = {
    "start": TileFields(
        title="Start",
        tile_type="START",
        description="Collect your salary as you pass.",
        action=a.Transfer(type="collect", amount=200),
    ),
    "prison": TileFields(
        title="Prison/Visiting",
        tile_type="JAIL",
        description="Only a visit, unless you were sent here.",
        action=a.Plain(type="jail_check"),
    ),
    "vacation": TileFields(
        title="Vacation", tile_type="VACATION", description="Put your feet up.", action=a.Plain(type="rest")
    ),
    "go_to_prison": TileFields(
        title="Go to Prison",
        tile_type="GO_TO_JAIL",
        description="Straight to prison, with no salary.",
        action=a.SendToJail(),
    ),
}
_BY_TYPE: dict[str, Special] = {tile.tile_type: name for name, tile in SPECIALS.items()} | {
    "FREE_PARKING": "vacation"
}


def default_places(size: int) -> dict[Special, int]:
    return dict(zip(SPECIALS, (0, size - 1, 2 * size - 1, 3 * size - 1), strict=True))


def found(design: Design) -> dict[Special, int | None]:
    """The position of each special square: the first tile of its type, or None."""
    places: dict[Special, int | None] = dict.fromkeys(SPECIALS)
    for place, filled in sorted(design.positions.items(), reverse=True):
        if filled.tile_id is not None and (name := _BY_TYPE.get(design.tiles[filled.tile_id]["tile_type"])):
            places[name] = place
    return places


def initialize(editor: Editor, force: bool = False) -> None:
    places = default_places(editor.design.size)
    if force:
        # What would only be put back is left, so that forcing twice changes nothing the second time.
        kept = [
            e.PositionFilled(places[name], _pristine(editor.design, name), None, None) for name in SPECIALS
        ]
        for place, filled in sorted(editor.design.positions.items()):
            if filled not in kept:
                editor.emit(e.PositionCleared(place))
    for name, present in found(editor.design).items():
        if present is None and places[name] not in editor.design.positions:
            tile_id = _pristine(editor.design, name) or editor.add_tile(SPECIALS[name].model_dump())
            editor.fill(places[name], Filling(tile_id=tile_id))


def _pristine(design: Design, name: Special) -> int | None:
    expected = SPECIALS[name].model_dump()
    return next((number for number, tile in design.tiles.items() if tile == expected | {"id": number}), None)
