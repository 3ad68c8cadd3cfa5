"""From delimited text to rows under a header, whichever delimiter it has and wherever the header is."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from parlour_boards.files.cells import Cell
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_protocol.boards.definition import MAX_FILE_BYTES

# Our own CSV of the fullest board has about 4,100.
MAX_ROWS = 5_000
MAX_COLUMNS = 100
_ROWS_ABOVE_HEADER = 100
_UNIT = re.compile(r"(?i)[(\[][^\d]{1,12}[)\]]|[$£€#%-]|usd|gbp|eur|units?")
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum|average):?")

# One tile's metadata may be most of a file, and the module's own limit is 128 KiB.
csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))


@dataclass(frozen=True)
class Row:
    """A row's non-empty cells, each with its column's heading."""

    where: str
    cells: list[tuple[str, Cell]]


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[Row]


def parse(text: str, match_field: Callable[[str], object], notes: Notes) -> Table:
    """Parses delimited text. The header is the row in which `match_field` recognises the most headings."""
    delimiter, top = _header(text, match_field)
    lines = _lines(text, delimiter, notes)
    header = next(line for number, line in lines if number >= top)
    body = [(number, line) for number, line in lines if number > top]
    if above := [line for number, line in lines if number < top]:
        notes.warn(f"What stands above the header in row {top} was skipped: {quoted(''.join(above[0]))}")
    usual = Counter(len(line) for _, line in body).most_common(1)
    width = usual[0][0] if usual else 0
    rows: list[Row] = []
    for number, line in body:
        where = f"row {number}"
        if what := _non_data_kind(line, header, is_first=not rows, is_last=number == body[-1][0]):
            notes.warn(f"{what} was skipped", where)
            continue
        if any(line[len(header) :]) or len(line) > max(len(header), width):
            cause = f"it has {len(line)} cells, and the header has {len(header)}"
            raise unreadable(f"{cause}. Put quotes round any value that holds {delimiter!r}", where)
        if 1 < len(line) < min(width, len(header)):
            notes.warn("A row has fewer cells than the others, and those at its end were left empty", where)
        cells = [
            (heading or f"(column {n})", Cell(value, f"{where}, column {quoted(heading) if heading else n}"))
            for n, (heading, value) in enumerate(zip(header, line, strict=False), 1)
            if value
        ]
        rows.append(Row(where, cells))
    return Table(header, rows)


def _non_data_kind(line: list[str], header: list[str], is_first: bool, is_last: bool) -> str | None:
    """What a row is, if it is not data."""
    filled = [cell for cell in line if cell]
    if line == header or not "".join(filled).strip("-:= "):
        return "A ruled line or a repeat of the header"
    if is_first and all(map(_UNIT.fullmatch, filled)):
        return "A row of units"
    wordy = [cell for cell in filled if re.search(r"[^\W\d]", cell)] if is_last else []
    return "A row of totals" if len(wordy) == 1 and _TOTAL.fullmatch(wordy[0]) else None


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _header(text: str, match_field: Callable[[str], object]) -> tuple[str, int]:
    best, found = 0, (",", 0)
    for delimiter in ",;\t|":
        for number, line in enumerate(islice(_split(text[:100_000], delimiter), _ROWS_ABOVE_HEADER), 1):
            known = len({match_field(cell) for cell in line[:MAX_COLUMNS] if cell} - {None})
            if known > best:
                best, found = known, (delimiter, number)
    if not best:
        raise unreadable(
            "it is not JSON, and no row is a header with columns such as name, type, position and price, "
            "separated by commas, semicolons or tabs"
        )
    return found


def _lines(text: str, delimiter: str, notes: Notes) -> list[tuple[int, list[str]]]:
    with suppress(csv.Error):
        return _filled(_split(text, delimiter, strict=True))
    lines = _filled(_split(text, delimiter))
    for number, line in lines:
        if any("\n" in cell or "\r" in cell for cell in line) or (
            number == lines[-1][0] and text.count('"') % 2
        ):
            raise unreadable("a quotation mark opens a cell, and none closes it", f"row {number}")
    notes.warn("Some cells go on after their closing quotation mark, and were read whole")
    return lines


def _filled(lines: Iterator[list[str]]) -> list[tuple[int, list[str]]]:
    """The non-blank rows, numbered as a spreadsheet numbers them, counting blank ones."""
    kept = []
    for number, line in enumerate(lines, 1):
        if line and "".join(line).strip():
            if "".join(line[MAX_COLUMNS:]).strip():
                raise unreadable(f"it has more than {MAX_COLUMNS} columns", f"row {number}")
            kept.append((number, [cell.strip() for cell in line[:MAX_COLUMNS]]))
            if len(kept) > MAX_ROWS:
                raise unreadable(f"it has more than {MAX_ROWS:,} rows")
    return kept
