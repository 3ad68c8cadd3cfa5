"""The rows of a foreign file, as squares of some kind."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from parlour_boards.files.foreign import kinds
from parlour_boards.files.foreign.columns import Record
from parlour_boards.files.foreign.headings import STREET_RENTS
from parlour_boards.files.foreign.kinds import NEVER_PRICED, Kind
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.mapping import label
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.words import words

_LISTS = ("rent_list", "rents", "house_rents")
_OWNED_APART = ("station", "utility")

# A kind is `assumed` if nothing speaks against it, and only a suggestion if it is `unclear`.
Basis = Literal["mapped", "told", "assumed", "unclear"]


@dataclass
class Square(Record):
    title: str
    kind: Kind
    basis: Basis = "told"
    place: int = 0
    # The rents that the file gives, with None for each that it lacks.
    rents: list[int | None] = field(default_factory=list)
    # What stands in for each meaning that the file lacks.
    filled: dict[str, object] = field(default_factory=dict)

    def term(self) -> str:
        """What a mapping would call this square and those like it, to give their kind."""
        is_typed = kinds.of_type(self.text("type")) is None
        return (is_typed and self.text("type")) or (is_priced(self) and self.text("group")) or self.title


def is_priced(record: Record) -> bool:
    return record.has("price", "rent", *_LISTS)


def is_remark(record: Record) -> bool:
    is_placed = "position" in record.fields or "number" in record.fields
    return not is_placed and bool(
        re.match(r"(?i)(grand )?(totals?|sum|average)\W*$|#|//", record.text("name"))
    )


def squares(records: Sequence[Record], survey: Survey) -> list[Square]:
    found = [square for record in records if (square := _named(record, survey.notes))]
    teller = _Teller(found, survey)
    for square in found:
        teller.tell(square)
    teller.tell_by_type()
    for square in found:
        if square.basis != "unclear" and (said := square.text("type")):
            survey.types.setdefault(said, set()).add(square.kind)
    return found


def _named(record: Record, notes: Notes) -> Square | None:
    """The square that a row describes, of no kind yet, or None for a row such as a total."""
    if is_remark(record):
        notes.warn("A total or a remark was skipped", record.where)
        return None
    title = record.text("name") or record.text("id") or record.text("type")
    if not title and is_priced(record):
        raise unreadable("the square has no name. Give it one, under a heading such as name", record.where)
    if not title:
        notes.warn("A row with no name, type or price was skipped", record.where)
        return None
    square = Square(record.where, record.fields, record.spare, title, "blank")
    if not record.text("name"):
        notes.warn("A square with no name was named after its id or type", record.where)
        square.filled["name"] = title
    return square


def _rent_count(record: Record) -> int:
    """How many different rents a row gives."""
    cells = [record.fields[name] for name in (*STREET_RENTS, "rent_5") if name in record.fields]
    cells += (entry for name in _LISTS if name in record.fields for entry in record.fields[name].entries())
    return len({number for cell in cells if (number := cell.number) and number > 0})


def _can_build(record: Record) -> bool:
    return record.has("house_cost", "rent_hotel", "rent_5") or _rent_count(record) > 4


def _typed(square: Square) -> Kind | None:
    """The kind that its type names, alone or among other words."""
    said = square.text("type")
    is_street = is_priced(square) and "street" in map(kinds.of_type, words(said))
    return kinds.of_type(said) or kinds.of_name(said) or ("street" if is_street else None)


class _Teller:
    """Tells each square's kind, from its own row and from the rest of the file."""

    def __init__(self, found: Sequence[Square], survey: Survey) -> None:
        self._squares, self._survey = found, survey
        self._priced = [square for square in found if is_priced(square)]
        self._types = {label(square.text("type")) for square in found}
        self._typed = set(map(_typed, found))
        built = [square for square in self._priced if _can_build(square)]
        self._streets_show_houses = 2 * len(built) >= len(self._priced) > 0
        self._street_groups = {label(square.text("group")) for square in built} - {""}
        self._names_in_group: dict[str, list[Kind | None]] = {}
        for square in self._priced:
            self._names_in_group.setdefault(label(square.text("group")), []).append(
                kinds.of_name(square.title)
            )

    def tell(self, square: Square) -> None:
        # Types and groups may both be numbers, and then an entry is about the type.
        terms = [term for term in (square.title, square.text("group")) if label(term) not in self._types]
        terms.append(square.text("type"))
        mapped = [kind for term in terms if term and (kind := self._survey.mapping.kind_of(term))]
        if mapped:
            square.kind, square.basis = mapped[0], "mapped"
            self._survey.types.setdefault(square.term(), set()).add(square.kind)
            return
        square.kind, square.basis = self._kind(square)
        said, typed, notes = square.text("type"), _typed(square), self._survey.notes
        if said and kinds.of_type(said) is None:
            notes.warn(
                f"The type {quoted(said)} is not known, so the rest of the row told the kind", square.where
            )
        if square.kind != typed:
            shown_as = "a blank" if square.kind == "blank" else square.kind.replace("_", " ")
            notes.warn(f"Taken for {shown_as}, by name, group and prices", quoted(square.title))

    def tell_by_type(self) -> None:
        """Settles priced squares of an unknown type by the other squares of that type."""
        by_type: dict[str, list[Square]] = {}
        for square in self._priced:
            if square.text("type") and _typed(square) is None:
                by_type.setdefault(square.text("type"), []).append(square)
        for alike in by_type.values():
            told = [square.kind for square in alike if square.basis == "told"]
            groups = Counter(label(square.text("group")) for square in alike)
            if len(set(told)) == 1 and told[0] in _OWNED_APART and 2 * len(told) >= len(alike):
                kind = told[0]
            elif not told and "" not in groups and sum(size > 1 for size in groups.values()) > 1:
                kind = "street"
            else:
                continue
            for square in alike:
                if square.basis == "unclear":
                    square.kind, square.basis = kind, "told"

    def _kind(self, square: Square) -> tuple[Kind, Basis]:
        typed, named, grouped = (
            _typed(square),
            kinds.of_name(square.title),
            kinds.of_type(square.text("group")),
        )
        if square.has("house_cost") and _rent_count(square) > 5:
            return "street", "told"
        if named and (typed or grouped, named) in (("jail", "go_to_jail"), ("utility", "station")):
            self._survey.notes.warn(f"{quoted(square.title)} has another type, but its name was believed")
            return named, "told"
        if typed and typed not in ("street", "card", "blank"):
            return typed, "told"
        if grouped and grouped in _OWNED_APART:
            return grouped, "told"
        if _can_build(square):
            return "street", "told"
        if typed == "street" and named in self._typed:
            # The file has a type for what the name suggests, and did not use it.
            named = None
        return (self._priced_kind if is_priced(square) else self._unpriced_kind)(
            square, typed, named, grouped
        )

    def _priced_kind(
        self, square: Square, typed: Kind | None, named: Kind | None, grouped: Kind | None
    ) -> tuple[Kind, Basis]:
        group = label(square.text("group"))
        if group in self._street_groups:
            return "street", "told"
        if grouped == "tax":
            return grouped, "told"
        has_set = bool(group) and grouped is None and not _is_plain(group)
        # "Go" may give its salary as a price, and "Jail" its fine.
        if named and named in ("start", *NEVER_PRICED) and typed != "street" and not has_set:
            if named == "start" or kinds.of_type(square.title) or named == grouped:
                return named, "told"
        elif named and named in (*_OWNED_APART, "tax"):
            alike = self._names_in_group[group]
            if not has_set or self._streets_show_houses or alike.count(named) * 2 > max(len(alike), 2):
                return named, "told"
        if typed == "street" and (self._typed & set(_OWNED_APART) or label(square.text("type")) == "street"):
            return "street", "told"
        if self._streets_show_houses:
            return "utility" if 0 < _lowest_rent(square) <= 10 else "station", "unclear"
        return "street", "unclear" if square.text("type") and typed is None else "assumed"

    def _unpriced_kind(
        self, square: Square, typed: Kind | None, named: Kind | None, grouped: Kind | None
    ) -> tuple[Kind, Basis]:
        group = label(square.text("group"))
        if typed == "street" and (group or not self._priced) and named not in _OWNED_APART:
            return typed, "told"
        if grouped and grouped not in ("street", "card", "blank"):
            return grouped, "told"
        kind = named or kinds.of_name(square.text("id")) or typed or (grouped if grouped == "card" else None)
        if kind and kind != "blank":
            return "chance" if kind == "card" else kind, "told"
        if square.has("amount"):
            return "tax", "assumed"
        if kind:
            return kind, "told"
        if "price" in square.fields:
            # Only its price can say whether this is a street, so that must be readable.
            square.fields["price"].integer(self._survey.notes)
        is_street = bool(group) and grouped != "blank" and (not self._priced or group in self._names_in_group)
        if square.text("type") or (is_street and self._priced):
            is_start = square is self._squares[0] and square.text("position") in ("", "0", "1")
            is_start = is_start and "start" not in self._typed and not is_street
            return (
                "street" if is_street and not self._priced else "blank",
                "assumed" if is_start else "unclear",
            )
        return "street" if is_street else "blank", "assumed"


def _lowest_rent(record: Record) -> float:
    cells = [
        entry
        for name in ("rent", *_LISTS)
        if name in record.fields
        for entry in record.fields[name].entries()
    ]
    return min((number for cell in cells if (number := cell.number) and number > 0), default=0)


def _is_plain(group: str) -> bool:
    """Whether it is a placeholder, which files that group every property give to stations and utilities."""
    return group in ("black", "white", "grey", "gray") or group.isdecimal()
