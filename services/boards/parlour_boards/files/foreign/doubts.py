"""Asks before a square's name, type, position or group is made up while a column could hold it."""

import re
from collections.abc import Iterable, Sequence

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import kinds
from parlour_boards.files.foreign.columns import Record
from parlour_boards.files.foreign.headings import match_field
from parlour_boards.files.foreign.squares import Square, is_priced, is_remark
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.foreign.unused import fitting, question, texts
from parlour_boards.files.mapping import IGNORE, KINDS, Unclear
from parlour_boards.files.notes import listed, quoted
from parlour_boards.files.words import words

_NO_NAME = re.compile(r"(?i)#?[0-9a-f]{6}|.*\.(png|jpe?g|gif|svg|webp)|https?:.*|[\W\d_]*", re.DOTALL)
_LONGEST_LABEL = 40


def about_names(records: Sequence[Record], survey: Survey) -> None:
    lacking = [record for record in records if _lacks_name(record) and not is_remark(record)]
    named = [record for record in records if not _lacks_name(record)]
    wordy = fitting(lacking, lambda _, cell: not _NO_NAME.fullmatch(str(cell.value)[:300]))
    variety = {number: len(set(texts(number, lacking))) for number in wordy}
    if found := [n for n in wordy if 3 * variety[n] > len(lacking) and not texts(n, named)]:
        best = max(found, key=lambda number: (not survey.columns[number].gave, variety[number]))
        raise question("name", lacking, found, {best: "name"}, survey)


def _lacks_name(record: Record) -> bool:
    """A square's key in the object that holds them is its name, unless it looks like an id."""
    cell = record.fields.get("name")
    return not cell or not cell.text() or (cell.where == record.where and not cell.text()[0].isupper())


def about_types(squares: Sequence[Square], survey: Survey) -> None:
    """A column of types has some that we know, or else few for the properties and others for the rest."""
    lacking = [s for s in squares if s.basis in ("assumed", "unclear") and "type" not in s.fields]
    priced = [square for square in squares if is_priced(square)]
    rest = [square for square in squares if not is_priced(square)]
    for number in fitting(lacking, lambda _, cell: _is_label(cell) and not survey.columns[cell.column].gave):
        on_priced, on_rest = set(texts(number, priced)), set(texts(number, rest))
        is_full = len(texts(number, squares)) == len(squares)
        divides = 0 < len(on_priced) < min(4, len(priced)) and len(on_rest) > 1 and not on_priced & on_rest
        if (is_full and divides) or set(map(kinds.of_type, texts(number, lacking))) - {None, "blank"}:
            raise question("type", lacking, [number], {number: "type"}, survey)


def about_kinds(squares: Sequence[Square], survey: Survey) -> None:
    if unclear := {square.term(): square.kind for square in squares if square.basis == "unclear"}:
        survey.types |= {term: {None} for term in unclear}
        raise Unclear(
            f"nothing tells what kind of square is meant by {listed(map(quoted, unclear))}, "
            f"out of {listed(KINDS)}",
            [
                f"{kind}:{term if term.isprintable() else ' '.join(words(term))}"
                for term, kind in unclear.items()
            ],
        )


def about_positions(squares: Sequence[Square], survey: Survey, likely_only: bool = False) -> None:
    """A column of positions is `likely` if it starts at 0 or 1, which sums seldom do."""
    lacking = [square for square in squares if "position" not in square.fields]
    placed = [square for square in squares if "position" in square.fields]
    is_numbered = all("number" in square.fields for square in lacking)
    order = [(s.fields["number"].number or 0) if is_numbered else n for n, s in enumerate(lacking)]

    def could_place(number: int) -> bool:
        given = [square.spare[number].number if number in square.spare else None for square in lacking]
        places = {place for place in given if place is not None}
        if len(places) < 0.8 * len(lacking) or max(places) > 4 * len(squares) + 40:
            return False
        if placed:
            return not texts(number, placed)
        starts = {place for place, square in zip(given, lacking, strict=True) if square.kind == "start"}
        shifts = {None if place is None else place - at for place, at in zip(given, order, strict=True)}
        begins_at_start = not starts or bool(starts & {min(places), len(lacking)})
        return len(shifts) > 1 and begins_at_start and (min(places) <= 1 or not likely_only)

    whole = fitting(lacking, lambda _, cell: cell.number is not None and cell.number.is_integer())
    if found := list(filter(could_place, whole)):
        raise question("position", lacking, found, {found[0]: "position"}, survey)


def about_groups(squares: Sequence[Square], survey: Survey, likely_only: bool = False) -> None:
    """A column of groups is `likely` if it holds words or small numbers."""
    lacking = [square for square in squares if "group" in square.filled]
    grouped = [square for square in squares if square.kind == "street" and "group" not in square.filled]
    sizes = {}
    for number in fitting(lacking, lambda _, cell: _is_label(cell) and (cell.number or 0) % 1 == 0):
        labels = texts(number, lacking)
        size = len(labels) / len(set(labels))
        highest = max(Cell(each, "").number or 0 for each in labels)
        # So few streets may all be of one set, or each of its own.
        is_few = len(lacking) <= 4 and not highest and not survey.columns[number].gave
        repeats = 1 < size < len(labels) and (highest <= len(squares) or (size >= 2 and not likely_only))
        if (repeats or is_few) and not texts(number, grouped):
            sizes[number] = size
    if sizes:
        best = min(sizes, key=lambda number: abs(sizes[number] - 2.5))
        raise question("group", lacking, sizes, {best: "group"}, survey)


def about_parts(squares: Sequence[Square], dropped: Iterable[str], survey: Survey) -> None:
    """`dropped` are the paths of a JSON file's unread parts, such as groups that list their members."""
    lacks = {meaning for square in squares if square.kind == "street" for meaning in square.filled}
    for word in dict.fromkeys(word for path in dropped for word in words(path)):
        found = match_field(word.removesuffix("s"))
        if found and found.field in lacks & {"price", "rent", "group"} and not survey.mapping.ignores(word):
            cause = f"the streets have no {found.field}, but {quoted(word)} may hold it apart from them"
            raise Unclear(f"{cause}. Move it into the squares, or ignore it", [f"{IGNORE}:{word}"])


def _is_label(cell: Cell) -> bool:
    return not isinstance(cell.value, list) and len(str(cell.value)) <= _LONGEST_LABEL
