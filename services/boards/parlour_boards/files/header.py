"""Finds a table's header: on one row, on two, or nowhere."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from parlour_boards.files.cells import Cell
from parlour_boards.files.grid import Line
from parlour_boards.files.mapping import Mapping, Unclear, invalid
from parlour_boards.files.notes import Notes, quoted, unreadable

ROWS_SEARCHED = 100
UNIT = re.compile(r"(?i)[(\[][^\d]{1,12}[)\]]|[$£€#%-]|usd|gbp|eur|units?")
_SETTING = re.compile(r"""[-\s{"']*[\w.]+["']?\s*(:(\s|$)|=)""")

# What a heading means, if anything.
Recogniser = Callable[[str], object]


class Header(NamedTuple):
    """It stands on `lines[start:end]`. A table with no header has blank headings."""

    headings: list[str]
    start: int
    end: int


def known(cells: Sequence[str], recognise: Recogniser) -> int:
    return len({recognise(cell) for cell in cells if cell} - {None})


def find(lines: list[Line], recognise: Recogniser, mapping: Mapping, notes: Notes) -> Header:
    top = _Top(lines[:ROWS_SEARCHED], recognise)
    if given := mapping.setting("header"):
        return top.nowhere() if given.lower() == "none" else top.at(given)
    if header := top.likeliest():
        return header
    if top.width < 2 or len(lines) < 3 or top.holds_settings():
        raise unreadable(
            "it is not a table of squares, nor JSON: no row is a header with columns such as name, type, "
            "position and price, separated by commas, semicolons or tabs"
        )
    if any(entry.target.lstrip("#").isdecimal() for entry in mapping.columns):
        notes.warn("The file has no header row, so every row was read as a square")
        return top.nowhere()
    first = lines[top.nowhere().end]
    cause = f"it has no header row: row {first.number}, {quoted(', '.join(first.cells))}, looks like a square"
    raise Unclear(cause, ["header:none"])


class _Top:
    """The first rows of a table."""

    def __init__(self, lines: list[Line], recognise: Recogniser) -> None:
        self._numbers = [line.number for line in lines]
        self._rows = [line.cells for line in lines]
        self._recognise = recognise
        self._columns = list(zip_longest(*self._rows, fillvalue=""))
        self._numeric = {n for n, cells in enumerate(self._columns) if _are_numbers(cells[1:])}
        self._filled = [sum(map(bool, row)) for row in self._rows]
        self.width = sorted(map(len, self._rows))[len(lines) // 2] if lines else 0

    def nowhere(self) -> Header:
        start = next((n for n, filled in enumerate(self._filled) if filled > 1), 0)
        return Header([""] * len(self._columns), start, start)

    def at(self, given: str) -> Header:
        first, _, last = given.partition("-")
        written = list(map(str, self._numbers))
        if not {first, last or first} <= set(written):
            raise invalid(f"header:{given}", "give the number of a filled row, two as in 1-2, or none")
        start, end = written.index(first), written.index(last or first)
        if end not in (start, start + 1):
            raise invalid(f"header:{given}", "a header has one row, or two that follow each other")
        return self._joined(start) if end > start else Header(self._rows[start], start, start + 1)

    def likeliest(self) -> Header | None:
        scores = [known(row, self._recognise) for row in self._rows]
        if self.width > 2 and known(self._columns[0], self._recognise) > max(3, *scores):
            raise unreadable("its headings run down the first column. Save it with one square in each row")
        rows = sorted(range(len(scores)), key=lambda n: -scores[n])
        best = next((n for n in rows if self._could_be_header(n, scores[n])), None)
        if best is None:
            return None
        for other in (best + 1, best - 1):
            if 0 <= other < len(self._rows) and self._has_no_sums(other):
                both = self._joined(min(best, other))
                gain = known(both.headings, self._recognise) - scores[best]
                if gain > 0 or (gain == 0 and other > best and self._heads_numbers(other)):
                    return both
        return Header(self._rows[best], best, best + 1)

    def holds_settings(self) -> bool:
        """Whether most rows are `key: value`, as in YAML, or `key = value`."""
        return 2 * sum(bool(_SETTING.match(row[0][:100])) for row in self._rows) > len(self._rows)

    def _could_be_header(self, n: int, score: int) -> bool:
        """A square's row may hold a word such as "Property" too, so few known headings need more proof."""
        if score > 2:
            return True
        row = self._rows[n]
        if self._numeric and not self._heads_numbers(n):
            return score == 2 and self._has_no_sums(n)
        if score == 2:
            return True
        is_first = all(earlier < self._filled[n] for earlier in self._filled[:n]) or self.width < 2
        if not is_first or self.holds_settings() or not (score or self._numeric):
            return False
        return 2 * self._filled[n] > sum(map(any, self._columns)) and not any(
            other != row and any(cell and cell == same for cell, same in zip(row, other, strict=False))
            for other in self._rows[n + 1 :]
        )

    def _has_no_sums(self, n: int) -> bool:
        """A heading may be a count of houses, but no larger number."""
        return all((Cell(cell, "").number or 0) < 7 for cell in self._rows[n])

    def _heads_numbers(self, n: int) -> bool:
        """Whether a row has words above most of the columns of numbers."""
        cells = [Cell(cell, "") for at, cell in enumerate(self._rows[n]) if at in self._numeric]
        worded = sum(not cell.is_blank and cell.number is None for cell in cells)
        return worded > 0 and 2 * worded >= len(self._numeric)

    def _joined(self, upper: int) -> Header:
        """Two rows as one. A heading with blanks after it may span them, as a merged cell does."""
        headings, spanning = [], ""
        for above, below in zip_longest(*self._rows[upper : upper + 2], fillvalue=""):
            spanning = above or spanning
            if below in ("", above) or (above and UNIT.fullmatch(below)):
                headings.append(above)
            elif self._recognise(both := f"{spanning} {below}".strip()) or (above and self._recognise(above)):
                headings.append(both)
            else:
                headings.append(below)
        return Header(headings, upper, upper + 2)


def _are_numbers(texts: Sequence[str]) -> bool:
    cells = [cell for text in texts if not (cell := Cell(text, "")).is_blank]
    numbers = sum(cell.number is not None for cell in cells)
    return numbers > 0 and 2 * numbers >= len(cells)
