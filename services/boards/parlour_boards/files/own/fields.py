"""Reads our own field names and values, allowing for an editor's or a spreadsheet's reformatting."""

from functools import cache
from typing import Any

from pydantic import BaseModel, Field

from parlour_boards.files.cells import Cell
from parlour_boards.files.checking import check_size, checked
from parlour_boards.files.json_text import below
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.words import normalised, words
from parlour_protocol.boards.actions import MAX_POSITIONS
from parlour_protocol.boards.definition import CityFields, Filling

NUMBERS = {
    *(name for name, field in CityFields.model_fields.items() if field.annotation is int),
    *("id", "tile_id", "city_id", "position", "size", "track_length", "format_version"),
}


_ACTION_NUMBERS = {
    *("amount", "per_house", "per_hotel", "position", "target_position", "steps", "value"),
    *("rent_multiplier", "dice_multiplier", "price", "mortgage_value", "rents"),
}


class LoosePosition(Filling):
    """A position that may count from 1."""

    position: int = Field(ge=0, le=MAX_POSITIONS)


def coerce(name: str, cell: Cell, notes: Notes) -> Any:
    if name in NUMBERS and cell.value is not None:
        return cell.integer(notes)
    if name == "tile_type" and isinstance(cell.value, str):
        return "_".join(words(cell.value)).upper()
    if name in ("action", "override_action", "decks"):
        check_size(cell.value, cell.where, notes)
        return _with_numbers(cell, notes)
    return cell.value


def _with_numbers(cell: Cell, notes: Notes, key: str = "") -> Any:
    """Converts the numbers inside an action, so that 200.0 and "$200" are 200."""
    value, where = cell.value, cell.where
    if isinstance(value, dict):
        return {k: _with_numbers(Cell(v, below(where, k)), notes, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_numbers(Cell(v, below(where, n)), notes, key) for n, v in enumerate(value)]
    return cell.integer(notes) if key in _ACTION_NUMBERS and value is not None else value


@cache
def _names(model: type[BaseModel]) -> dict[str, str]:
    return {normalised(name): name for name in model.model_fields}


def known(model: type[BaseModel], value: object, path: str, notes: Notes) -> dict[str, Any]:
    """The fields of a JSON object that the model has. Any other is dropped, with a warning."""
    if not isinstance(value, dict):
        raise unreadable("it must be an object", path)
    fields: dict[str, Any] = {}
    for key, inner in value.items():
        name = key if key in model.model_fields else _names(model).get(normalised(key))
        if name is None:
            notes.warn(f"The unknown field {quoted(key)} was dropped", path)
        elif name in fields:
            raise unreadable(f"two of its keys mean {name}", path)
        else:
            fields[name] = coerce(name, Cell(inner, below(path, key)), notes)
    return fields


def part(model: type[BaseModel], value: object, path: str, notes: Notes) -> dict[str, Any]:
    return dict(checked(model, known(model, value, path, notes), path))
