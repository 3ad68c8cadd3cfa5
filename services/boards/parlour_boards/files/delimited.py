"""From delimited text to rows of cells, whichever delimiter it has."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from parlour_boards.files import grid, header
from parlour_boards.files.grid import Line
from parlour_boards.files.notes import Notes, unreadable
from parlour_protocol.boards.definition import MAX_FILE_BYTES

# One tile's metadata may be most of a file, and the module's own limit is 128 KiB.
csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))


def lines(text: str, recognise: header.Recogniser, notes: Notes) -> list[Line]:
    delimiter = max(",;\t|", key=lambda each: _fitness(text[:100_000], each, recognise))
    with suppress(csv.Error):
        return grid.filled(_split(text, delimiter, strict=True))
    found = grid.filled(_split(text, delimiter))
    for number, line in found:
        if any("\n" in cell or "\r" in cell for cell in line) or (
            number == found[-1].number and text.count('"') % 2
        ):
            raise unreadable("a quotation mark opens a cell, and none closes it", f"row {number}")
    notes.warn("Some cells go on after their closing quotation mark, and were read whole")
    return found


def _fitness(text: str, delimiter: str, recognise: header.Recogniser) -> tuple[int, int, int]:
    """The most headings known in one row, then the most rows of one width, then that width."""
    rows = list(islice(_split(text, delimiter), header.ROWS_SEARCHED))
    known = max((header.known(row[: grid.MAX_COLUMNS], recognise) for row in rows), default=0)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    # One known heading may be a title, or a word in a square's row.
    return max(known, 1), *max(((count, width) for width, count in widths.items()), default=(0, 0))


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
