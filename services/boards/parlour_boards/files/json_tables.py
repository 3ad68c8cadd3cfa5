"""Tables written as JSON by column or as lists of cells, as pandas and spreadsheets' APIs write them."""

from collections.abc import Collection, Sequence
from typing import Any

from parlour_boards.files import header


def rows(value: Any, recognise: header.Recogniser) -> Sequence[Sequence[object]] | None:
    """The rows, with any header first, or None if the value is no such table."""
    if isinstance(value, list):
        return value if _are_rows(value) else None
    if not isinstance(value, dict) or len(value) < 2:
        return None
    if isinstance(value.get("columns"), list) and _are_rows(value.get("data")):
        return [value["columns"], *value["data"]]
    columns = list(value.values())
    if all(isinstance(each, list) and _are_cells(each) and len(each) == len(columns[0]) for each in columns):
        return [list(value), *zip(*columns, strict=True)]
    if not all(
        isinstance(c, dict) and _are_cells(c.values()) and c.keys() == columns[0].keys() for c in columns
    ):
        return None
    index = list(columns[0])
    if all(key.isdecimal() for key in index):
        heading = "#"
    elif header.known(list(value), recognise) > max(1, header.known(index, recognise)):
        heading = "key"
    else:
        return None
    return [[*value, heading], *([*(each[key] for each in columns), key] for key in index)]


def _are_rows(value: object) -> bool:
    return (
        isinstance(value, list) and bool(value) and all(isinstance(r, list) and _are_cells(r) for r in value)
    )


def _are_cells(values: Collection[object]) -> bool:
    return bool(values) and not any(isinstance(value, dict) for value in values)
