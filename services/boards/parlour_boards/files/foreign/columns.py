"""Gives each column its field, from the mapping, its heading and its values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import headings, kinds
from parlour_boards.files.foreign.headings import FieldMatch, match_field
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.grid import MAX_COLUMNS
from parlour_boards.files.mapping import IGNORE, Unclear
from parlour_boards.files.notes import listed, quoted, unreadable
from parlour_boards.files.table import Row
from parlour_boards.files.words import words

Fields = dict[str, Cell]
Matches = dict[int, FieldMatch]

_MAPPED = -1
_SUMS = ("price", "mortgage", "rent", "rent_list", "rent_hotel", "house_cost", "hotel_cost", "amount")
# What these hold may be something that a square lacks: a `fee` its rent, or a `country` its group.
_MAY_HOLD_MORE = ("amount", "country", "description")
_LOWER = {FieldMatch(f"rent_{n + 1}"): FieldMatch(f"rent_{n}" if n else "rent") for n in range(6)}


@dataclass
class Record:
    """A row's cells: by field, and by column number for those that no field accounts for."""

    where: str
    fields: Fields
    spare: dict[int, Cell]

    def text(self, field: str) -> str:
        return self.fields[field].text() if field in self.fields else ""

    def has(self, *fields: str) -> bool:
        """Whether any of these holds more than zeros."""
        return any(
            name in self.fields and re.search("[1-9]", str(self.fields[name].value)) for name in fields
        )


def classify(rows: Sequence[Row], noun: str, survey: Survey) -> list[Record]:
    """`noun` is "column" or "field", for warnings."""
    columns: dict[int, dict[str, Cell]] = {}
    for row in rows:
        survey.notes.spend(len(row.cells) // 8)
        for _, cell in row.cells:
            cells = columns.setdefault(cell.column, {})
            if not cell.is_none and str(cell.value).lower() not in ("true", "false"):
                cells[row.where] = cell
        if len(columns) > 2 * MAX_COLUMNS:
            raise unreadable(f"the squares have more than {2 * MAX_COLUMNS} different fields", row.where)
    survey.add_samples(rows)
    matches = _matches(columns, len(rows), survey)
    has_positions = any(found.field == "position" for found in matches.values())
    records = [_record(row, matches, has_positions, survey) for row in rows]
    used = {cell.column for record in records for cell in record.fields.values()}
    for number, (field, uncertainty) in matches.items():
        if uncertainty > 0 and number in used and field not in ("id", "link"):
            read_as = headings.meaning(field).replace("_", " ")
            survey.notes.warn(f"What is in {survey.columns[number]} was taken for the {read_as}")
    if dropped := [str(survey.columns[n]) for n in columns if n not in used and not survey.columns[n].mapped]:
        survey.notes.warn(f"These {noun}s were dropped: {listed(dropped, 2 * MAX_COLUMNS)}")
    return records


def _matches(columns: dict[int, dict[str, Cell]], rows: int, survey: Survey) -> Matches:
    mapped = {n: FieldMatch(meaning, _MAPPED) for n in columns if (meaning := survey.columns[n].mapped)}
    matches: Matches = {}
    for number, cells in columns.items():
        found = None if number in mapped else _refined(survey.columns[number].heading, list(cells.values()))
        rivals = [n for n, given in mapped.items() if found and given.field == headings.meaning(found.field)]
        if found and not any(_disagree(cells, columns[rival]) for rival in rivals):
            matches[number] = found
    matches |= {number: found for number, found in mapped.items() if found.field != IGNORE}
    fields = {found.field: number for number, found in matches.items()}
    if "type" not in fields:
        unknown = (n for n in columns if n not in matches and n not in mapped)
        if typed := next((n for n in unknown if _are_types(list(columns[n].values()), rows)), None):
            matches[typed] = FieldMatch("type", 2)
    for number, found in matches.items():
        if found == FieldMatch("group") and _doubles(columns[number], columns.get(fields.get("rent", 0), {})):
            matches[number] = FieldMatch("set_rent", 1)
    if "rent" not in fields and ("rent_6" in fields or {"rent_5", "rent_hotel"} <= fields.keys()):
        survey.notes.warn("Rents are numbered from 1, so the first was taken for that of the bare site")
        return {number: _LOWER.get(found, found) for number, found in matches.items()}
    return matches


def _refined(heading: str, cells: list[Cell]) -> FieldMatch | None:
    """A heading's field, if the column's values bear it out."""
    found = match_field(heading[:200])
    if not found or not cells:
        return None
    texts = [str(cell.value)[:80] for cell in cells]
    are_numbers = all(re.fullmatch(r"\d+([.,]0+)?", text) for text in texts)
    if found == FieldMatch("house_cost", 1):
        if isinstance(cells[0].value, list):
            return FieldMatch("rent_list", 1)
        # So few are houses built, not their cost.
        return None if set(texts) <= set("012345") else found
    if found.field in _SUMS and (found.uncertainty or found.field == "mortgage") and set(texts) <= set("01"):
        return None
    if found.field == "group" and are_numbers and len(set(texts)) == 1 and len(texts) > 4:
        return None
    if found.field == "group" and all(re.fullmatch(r"#[0-9a-fA-F]{3,6}", text) for text in texts):
        return FieldMatch("color")
    return _vague(heading, texts, are_numbers, found.uncertainty) if found.field == "vague" else found


def _vague(heading: str, texts: list[str], are_numbers: bool, uncertainty: int) -> FieldMatch | None:
    """The field of a column such as `id` or `space`, which only its values can tell."""
    first, last = "".join(words(heading)[:1]), "".join(words(heading)[-1:])
    if last == "id" and first in ("property", "deed", "street", "city"):
        return FieldMatch("link")
    if are_numbers:
        return FieldMatch("number", uncertainty + (last == "id")) if len(set(texts)) == len(texts) else None
    if last in ("id", "key", "slug", "code"):
        return FieldMatch("id", uncertainty)
    is_type = sum(kinds.of_type(text) is not None for text in texts) > 0.75 * len(texts)
    return FieldMatch("type" if is_type else "name", uncertainty)


def _are_types(cells: list[Cell], rows: int) -> bool:
    found = [kinds.of_type(str(cell.value)) for cell in cells]
    return "street" in found and len(set(found)) > 2 and len(found) - found.count(None) > 0.75 * rows


def _disagree(one: dict[str, Cell], other: dict[str, Cell]) -> bool:
    pairs = [(cell.value, other[row].value) for row, cell in one.items() if row in other]
    pairs = [pair for pair in pairs if "0" not in map(str, pair)]
    return any(str(a) != str(b) and isinstance(a, list) == isinstance(b, list) for a, b in pairs)


def _doubles(cells: dict[str, Cell], rents: dict[str, Cell]) -> bool:
    """Whether a column such as `Monopoly` or `Set` holds the rent for a full set, and not its name."""
    pairs = [(cell.number, rents[row].number) for row, cell in cells.items() if row in rents]
    return 2 * sum(bool(rent) and both == 2 * (rent or 0) for both, rent in pairs) > max(len(pairs), 2)


def _record(row: Row, matches: Matches, has_positions: bool, survey: Survey) -> Record:
    record = Record(row.where, {}, {})
    cells = [cell for _, cell in row.cells]
    for cell in sorted(
        (c for c in cells if c.column in matches), key=lambda c: matches[c.column].uncertainty
    ):
        field = matches[cell.column].field
        if (cell.is_none and field != "name") or (field == "number" and has_positions):
            continue
        if field == "rent" and _is_list(cell):
            field = "rent_list"
        first = record.fields.get(field)
        if first is None or _gives_way(first, field):
            record.fields[field] = cell
            survey.columns[cell.column].gave = field
        elif str(cell.value) == str(first.value) or (field in _SUMS and cell.number == 0):
            cells.remove(cell)
        elif matches[first.column] == matches[cell.column] and field not in (
            "description",
            "id",
            "number",
            "type",
        ):
            raise _rivals(field, first, cell, survey)
        elif survey.columns[cell.column].gave:
            dropped = f"{survey.columns[cell.column]} was dropped where something else gives the {field}"
            survey.notes.warn(dropped, row.where)
    taken = {cell.column for field, cell in record.fields.items() if field not in _MAY_HOLD_MORE}
    for cell in cells:
        is_flag = str(cell.value).lower() in ("true", "false")
        if not (cell.column in taken or survey.columns[cell.column].mapped or cell.is_none or is_flag):
            record.spare[cell.column] = cell
    return record


def _gives_way(cell: Cell, field: str) -> bool:
    """Whether it says so little that another column for the same field should be heard."""
    if field == "type":
        return kinds.of_type(str(cell.value)) in ("blank", "card")
    return field in _SUMS and cell.number == 0


def _is_list(cell: Cell) -> bool:
    if not isinstance(cell.value, str):
        return isinstance(cell.value, list)
    entries = cell.entries()
    is_one = len(entries) < 2 or (len(entries) < 4 and cell.number is not None)
    return not is_one and all(entry.is_blank or entry.number is not None for entry in entries)


def _rivals(field: str, first: Cell, second: Cell, survey: Survey) -> Exception:
    meaning = headings.meaning(field)
    cause = (
        f"{second.where} gives the {meaning.replace('_', ' ')} as {quoted(second.value)}, "
        f"but {first.where} gives {quoted(first.value)}"
    )
    if survey.columns[first.column].mapped:
        return unreadable(f"{cause}. Map only one of them to {meaning}")
    survey.unclear |= {first.column, second.column}
    return Unclear(cause, [survey.entry(meaning, first.column)])
