"""The one rule that a file of ours can break and still be well formed: position 0 holds the start."""

from typing import Any

from parlour_boards.design.specials import SPECIALS
from parlour_boards.files.notes import Notes, unreadable


def settle(board: dict[str, Any], notes: Notes) -> None:
    """Puts a start at position 0, or refuses the board.

    Its tiles and positions must already be validated. A board with no positions is left as it is.
    """
    starts = {tile["id"] for tile in board["tiles"] if tile["tile_type"] == "START"}
    is_start = {filled["position"]: filled["tile_id"] in starts for filled in board["positions"]}
    if not is_start or is_start.get(0):
        return
    if 0 in is_start:
        raise unreadable("it must hold a START tile", "position 0")
    if is_start.get(1):
        notes.warn("Positions count from 1, so each was lowered by one. Those inside actions were not")
        for filled in board["positions"]:
            filled["position"] -= 1
        return
    notes.warn("Position 0 was empty, so a start was put there")
    tile_id = max((tile["id"] for tile in board["tiles"]), default=0) + 1
    board["tiles"].append(SPECIALS["start"].model_dump() | {"id": tile_id})
    board["positions"].insert(0, {"position": 0, "tile_id": tile_id})
