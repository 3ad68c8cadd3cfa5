"""Swapping two squares, together with every action that leads to either."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from parlour_boards.design import events as e
from parlour_boards.design.editor import Editor
from parlour_protocol.boards.definition import Filling

# The fields in which an action names a position.
_TARGETS = ("position", "target_position")


def swap(editor: Editor, one: int, other: int) -> None:
    """Either position may be empty."""
    editor.require_on_board(one)
    editor.require_on_board(other)
    if one == other:
        return
    moves = {one: other, other: one}
    lifted = {moves[place]: editor.design.positions.get(place) for place in moves}
    for place, arriving in lifted.items():
        leaving = editor.design.positions.get(place)
        # A city must leave one position before it takes another.
        if leaving and (leaving.city_id or not arriving):
            editor.clear(place)
    for place, filled in lifted.items():
        if filled:
            filling = Filling.model_validate(
                {"tile_id": filled.tile_id, "city_id": filled.city_id}
                | {"override_action": filled.override_action}
            )
            editor.fill(place, filling, replacing=True)
    _redirect_all(editor, moves)


def _redirect_all(editor: Editor, moves: Mapping[int, int]) -> None:
    design = editor.design
    for filled in design.positions.values():
        if (action := _redirected(filled.override_action, moves)) != filled.override_action:
            editor.emit(replace(filled, override_action=action))
    for tile in design.tiles.values():
        if (action := _redirected(tile["action"], moves)) != tile["action"]:
            editor.emit(e.TileChanged(tile | {"action": action}))
    for name, cards in design.decks.items():
        if (written := tuple(_redirected(card, moves) for card in cards)) != cards:
            editor.emit(e.DeckWritten(name, written))


def _redirected(data: Any, moves: Mapping[int, int]) -> Any:
    """A stored action or card, with the positions that it names moved, at any depth."""
    if isinstance(data, list):
        return [_redirected(part, moves) for part in data]
    if isinstance(data, dict):
        return {
            field: moves.get(value, value) if field in _TARGETS else _redirected(value, moves)
            for field, value in data.items()
        }
    return data
