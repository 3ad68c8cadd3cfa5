"""Tables written as JSON by column or as lists of cells, as pandas and spreadsheets' APIs write them."""

from collections.abc import Collection, Sequence
from typing import Any

from parlour_boards.files import header
from parlour_boards.files.grid import MAX_COLUMNS, MAX_ROWS
from parlour_boards.files.notes import Notes, listed, quoted

Rows = Sequence[Sequence[object]]


def rows(value: Any, recognise: header.Recogniser, notes: Notes) -> Rows | None:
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
    return _by_column(value, recognise, notes)


def _by_column(value: dict[str, Any], recognise: header.Recogniser, notes: Notes) -> Rows | None:
    """Each column is an object, keyed by the rows' numbers or names."""
    columns = {
        name: each for name, each in value.items() if isinstance(each, dict) and _are_cells(each.values())
    }
    rest = [name for name in value if name not in columns]
    if (
        len(columns) < 2
        or len(columns) > MAX_COLUMNS
        or any(isinstance(value[name], dict | list) for name in rest)
    ):
        return None
    index = list(dict.fromkeys(key for each in columns.values() for key in each))[: MAX_ROWS + 1]
    if all(key.isdecimal() for key in index):
        heading = "#"
    elif header.known(list(columns), recognise) > max(1, header.known(index, recognise)):
        heading = "key"
    else:
        return None
    if rest:
        notes.warn(f"What stands beside the columns was dropped: {listed(map(quoted, rest))}")
    return [[*columns, heading], *([*(each.get(key) for each in columns.values()), key] for key in index)]


def _are_rows(value: object) -> bool:
    return (
        isinstance(value, list) and bool(value) and all(isinstance(r, list) and _are_cells(r) for r in value)
    )


def _are_cells(values: Collection[object]) -> bool:
    return bool(values) and not any(isinstance(value, dict) for value in values)
