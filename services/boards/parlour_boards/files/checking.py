"""Validates a file's values as a board's parts, and reports each error at its place in the file."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from parlour_boards.files.json_text import below
from parlour_boards.files.notes import Notes, unreadable
from parlour_protocol.boards.definition import MAX_TILES

M = TypeVar("M", bound=BaseModel)

_REPLACEMENTS = {"string_pattern_mismatch": "it is blank, or is not written as this field must be"}


def check_size(value: object, where: str, notes: Notes) -> None:
    """Refuses oversized values early: pydantic lists every error, which is slow for half a million."""
    if isinstance(value, dict | list):
        if len(value) > MAX_TILES:
            raise unreadable(f"it has more than {MAX_TILES:,} entries", where)
        notes.spend(1 + len(value) // 8)
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list) and not (step == "metadata" and isinstance(inner, dict)):
                check_size(inner, below(where, step), notes)


def checked(model: type[M], fields: Mapping[str, Any], where: str, places: Mapping[str, str] = {}) -> M:
    """Validates `fields` as `model`.

    `places` says where single fields stood, if that is known better than `where`.
    """
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
    steps = list(fault["loc"])
    if steps and steps[0] in places:
        where = places[str(steps.pop(0))]
    cause = _REPLACEMENTS.get(fault["type"], fault["msg"].removeprefix("Value error, ")[:300])
    inner = "".join(below("", step) for step in steps[:12])
    if where.startswith("$") or not inner:
        raise unreadable(cause, where + inner)
    raise unreadable(f"{inner.removeprefix('.')}: {cause}", where)
