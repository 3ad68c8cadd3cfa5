"""From rows of cells to a table: the rows of data under their header."""

import re
from collections import Counter
from dataclasses import dataclass

from parlour_boards.files import header
from parlour_boards.files.cells import Cell
from parlour_boards.files.grid import Line
from parlour_boards.files.mapping import Mapping
from parlour_boards.files.notes import Notes, quoted, unreadable

_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum|average):?")


@dataclass(frozen=True)
class Row:
    """A row's non-empty cells, each with its column's heading."""

    where: str
    cells: list[tuple[str, Cell]]


@dataclass(frozen=True)
class Table:
    headings: list[str]
    header_rows: list[int]
    rows: list[Row]


def parse(lines: list[Line], recognise: header.Recogniser, mapping: Mapping, notes: Notes) -> Table:
    headings, start, end = header.find(lines, recognise, mapping, notes)
    if start:
        above = quoted("".join(lines[0].cells))
        notes.warn(f"What stands above the table in row {lines[start].number} was skipped: {above}")
    if end - start > 1:
        notes.warn(f"Rows {lines[start].number} and {lines[end - 1].number} were read as one header")
    body, repeats = lines[end:], [line.cells for line in lines[start:end]]
    usual = Counter(len(line.cells) for line in body).most_common(1)
    width = usual[0][0] if usual else 0
    rows: list[Row] = []
    for number, line in body:
        where = f"row {number}"
        if what := _non_data_kind(line, repeats, is_first=not rows, is_last=number == body[-1].number):
            notes.warn(f"{what} was skipped", where)
            continue
        if any(line[len(headings) :]) or len(line) > max(len(headings), width):
            cause = f"it has {len(line)} cells, and the header has {len(headings)}"
            raise unreadable(f"{cause}. Put quotes round any value that holds the separator", where)
        if 1 < len(line) < min(width, len(headings)):
            notes.warn("A row has fewer cells than the others, and those at its end were left empty", where)
        cells = [
            (heading, Cell(value, f"{where}, column {quoted(heading) if heading else n}", n))
            for n, (heading, value) in enumerate(zip(headings, line, strict=False), 1)
            if value
        ]
        rows.append(Row(where, cells))
    return Table(headings, [line.number for line in lines[start:end]], rows)


def _non_data_kind(line: list[str], repeats: list[list[str]], is_first: bool, is_last: bool) -> str | None:
    """What a row is, if it is not data."""
    filled = [cell for cell in line if cell]
    if line in repeats or not "".join(filled).strip("-:= "):
        return "A ruled line or a repeat of the header"
    if is_first and all(map(header.UNIT.fullmatch, filled)):
        return "A row of units"
    wordy = [cell for cell in filled if re.search(r"[^\W\d]", cell)] if is_last else []
    return "A row of totals" if len(wordy) == 1 and _TOTAL.fullmatch(wordy[0]) else None
