"""Rows of cells as text, which delimited text, workbooks and tables in JSON all become."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlour_boards.files.notes import unreadable

# Our own CSV of the fullest board has about 4,100.
MAX_ROWS = 5_000
MAX_COLUMNS = 100


class Line(NamedTuple):
    """A row, numbered as a spreadsheet numbers it, counting blank ones."""

    number: int
    cells: list[str]


def filled(rows: Iterable[Sequence[object]]) -> list[Line]:
    """The rows that are not blank."""
    kept = []
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() if isinstance(cell, str) else _written(cell) for cell in row]
        if any(cells):
            if any(cells[MAX_COLUMNS:]):
                raise unreadable(f"it has more than {MAX_COLUMNS} columns", f"row {number}")
            kept.append(Line(number, cells[:MAX_COLUMNS]))
            if len(kept) > MAX_ROWS:
                raise unreadable(f"it has more than {MAX_ROWS:,} rows")
    return kept


def _written(value: object) -> str:
    if isinstance(value, float):
        # With many places, as 1.125 in text would be read as 1,125.
        return f"{value:.6f}".removesuffix(".000000")
    return "" if value is None else json.dumps(value, ensure_ascii=False)
