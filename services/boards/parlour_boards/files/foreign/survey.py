"""What an import has made of a foreign file's columns and types, under one mapping."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from parlour_boards.files.foreign import headings
from parlour_boards.files.foreign.kinds import Kind
from parlour_boards.files.mapping import IGNORE, Entry, Mapping, invalid, label
from parlour_boards.files.notes import Notes, listed, quoted
from parlour_boards.files.table import Row
from parlour_protocol.boards.imports import ColumnReading, FileReading, FilledIn, TypeReading
from parlour_protocol.errors import Refusal

_MOST_SHOWN = 100
_FIRST_SAMPLES, _MOST_SAMPLES = 4, 8


@dataclass
class Column:
    """A table's column, or a key of the squares in JSON."""

    number: int
    heading: str
    samples: list[str] = field(default_factory=list)
    mapped: str | None = None
    # The field that it gave to a square.
    gave: str | None = None

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.number}"


@dataclass
class Survey:
    mapping: Mapping
    notes: Notes
    # The numbers of the columns that were asked about.
    unclear: set[int] = field(default_factory=set)
    columns: dict[int, Column] = field(default_factory=dict)
    types: dict[str, set[Kind | None]] = field(default_factory=dict)
    defaults: list[FilledIn] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    header: str | None = None
    # The index of the board being read.
    board: int = 0
    _keys: dict[str, int] = field(default_factory=dict)

    def again(self, mapping: Mapping) -> "Survey":
        """For another reading of the same file, which draws on the same budget."""
        return Survey(mapping, Notes(self.notes.work), self.unclear)

    def add_column(self, heading: str) -> int:
        number = len(self.columns) + 1
        self.columns[number] = Column(number, heading)
        return number

    def number_of(self, key: str) -> int:
        """Keys are numbered in the order in which they first appear."""
        if key not in self._keys:
            self._keys[key] = self.add_column(key)
        return self._keys[key]

    def add_samples(self, rows: Sequence[Row]) -> None:
        """Keeps the first rows to show, and then those that fill a column that is still empty."""
        for index, row in enumerate(rows):
            texts = {cell.column: str(cell.value)[:40] for _, cell in row.cells if not cell.is_blank}
            depth = max((len(column.samples) for column in self.columns.values()), default=0)
            if depth >= _MOST_SAMPLES:
                return
            if index < _FIRST_SAMPLES or not all(any(self.columns[number].samples) for number in texts):
                for number, column in self.columns.items():
                    column.samples += [""] * (depth - len(column.samples)) + [texts.get(number, "")]

    def apply_mapping(self) -> None:
        for entry in self.mapping.columns:
            if column := self._named_by(entry):
                if column.mapped not in (None, entry.meaning):
                    raise invalid(entry, f"{column} is already mapped to {column.mapped}")
                column.mapped = entry.meaning
                self.mapping.use(entry)

    def entry(self, meaning: str, number: int) -> str:
        """The entry of a mapping that gives a column this meaning."""
        heading, every = self.columns[number].heading, [each.heading for each in self.columns.values()]
        is_plain = heading.isprintable() and heading.strip() == heading and 0 < len(heading) <= 60
        if is_plain and every.count(heading) == 1 and not heading.lstrip("#").isdecimal():
            return f"{meaning}:{heading}"
        return f"{meaning}:{'#' * (str(number) in every)}{number}"

    def names(self, numbers: Iterable[int], joint: str = ", ") -> str:
        return listed((str(self.columns[number]) for number in numbers), _MOST_SHOWN, joint)

    def missing_column(self) -> Refusal | None:
        for entry in self.mapping.columns:
            if self.columns and entry in self.mapping.unused and entry.meaning != IGNORE:
                return self._no_such_column(entry)
        return None

    def unused_entry(self) -> Refusal | None:
        """The first entry of the mapping that matched nothing in a file that was read to its end."""
        for entry in self.mapping.unused:
            if not self.columns:
                return invalid(entry, "our own files and Broke.io's take no mapping")
            if entry in self.mapping.columns:
                return self._no_such_column(entry)
            if entry.meaning in ("header", "sheet"):
                return invalid(entry, f"a file of this format has no {entry.meaning}")
            return invalid(entry, f"no square has the type, group or name {quoted(entry.target)}")
        return None

    def reading(self) -> FileReading:
        types = [
            TypeReading(value=value[:200], kind=next(iter(kinds)) if len(kinds) == 1 else "various")
            for value, kinds in self.types.items()
        ]
        columns = [self._reading_of(column) for column in self.columns.values()]
        return FileReading(
            sheets=self.sheets[:_MOST_SHOWN],
            header=self.header,
            columns=columns[: 2 * _MOST_SHOWN],
            types=types[:_MOST_SHOWN],
            defaults=self.defaults,
        )

    def _reading_of(self, column: Column) -> ColumnReading:
        is_unclear = column.number in self.unclear
        meaning = column.mapped or (None if is_unclear else column.gave)
        return ColumnReading(
            number=column.number,
            heading=column.heading[:200],
            meaning=headings.meaning(meaning) if meaning and meaning != IGNORE else None,
            how="mapped"
            if column.mapped
            else "unclear"
            if is_unclear
            else "recognised"
            if meaning
            else "dropped",
            samples=column.samples,
        )

    def _named_by(self, entry: Entry) -> Column | None:
        every, target = self.columns.values(), entry.target
        found = [column for column in every if column.heading == target]
        if target.lstrip("#").isdecimal():
            found += (c for c in every if str(c.number) == target.lstrip("#") and c not in found)
        found = found or [c for c in every if c.heading and label(c.heading) == label(target)]
        if len(found) > 1:
            numbers = " or ".join(f"#{column.number}" for column in found)
            raise invalid(entry, f"it fits several columns. Name one by its number, as {numbers}")
        return found[0] if found else None

    def _no_such_column(self, entry: Entry) -> Refusal:
        shown = (
            f"{c.number} {quoted(c.heading)}" if c.heading else str(c.number) for c in self.columns.values()
        )
        return invalid(entry, f"the file has no such column. It has {listed(shown, _MOST_SHOWN)}")
