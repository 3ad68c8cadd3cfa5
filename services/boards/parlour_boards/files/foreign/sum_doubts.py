"""Asks before a price, a rent or another sum is made up while a column could hold it."""

from collections.abc import Callable, Collection, Sequence

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import suggestions
from parlour_boards.files.foreign.headings import OWNED_RENTS, STREET_RENTS, match_field
from parlour_boards.files.foreign.kinds import NEVER_PRICED, PROPERTIES
from parlour_boards.files.foreign.squares import Square
from parlour_boards.files.foreign.suggestions import sums
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.foreign.unused import fitting, question, texts

# Whether a square's value in some column, as a list of sums, suits a purpose.
Test = Callable[[Square, list[float]], bool]

_RENTS = {*STREET_RENTS, *OWNED_RENTS}
# Where a sum may lie, as multiples of another sum of the same square.
_RANGES = {"house_cost": ("price", 0.1, 5), "mortgage": ("price", 0.2, 1), "hotel_cost": ("house_cost", 1, 5)}


class SumDoubts:
    def __init__(self, squares: Sequence[Square], survey: Survey) -> None:
        self._squares, self._survey = squares, survey
        for square in squares:
            survey.notes.spend(sum(len(sums(cell)) for cell in square.spare.values()))
        columns = {number for square in squares for number in square.spare}
        self._money = set(filter(self._may_be_money, columns))

    def about_prices(self) -> None:
        """Without its price a property may look like a blank, so those that were not told count too."""
        priced = [square for square in self._squares if square.has("price") and square.kind in PROPERTIES]
        untold = ("assumed",) if priced else ("assumed", "unclear")
        lacking = [
            square
            for square in self._squares
            if not square.has("price")
            and (
                square.kind in PROPERTIES
                or (square.basis in untold and not (priced and square.kind == "tax"))
            )
        ]
        if found := self._columns(lacking, _is_single, priced, _equals("price")):
            raise question(
                "price", lacking, found, {suggestions.price(found, lacking): "price"}, self._survey
            )

    def about_rents(self) -> None:
        lacking = [square for square in self._squares if square.filled.keys() & _RENTS]
        whole = [square for square in self._squares if square.kind == "street" and None not in square.rents]
        found = self._columns(lacking, _could_be_rents, whole, _could_be_set_rent)
        streets = [square for square in lacking if square.kind == "street"]
        if found := [n for n in found if texts(n, streets) or not _changes_nothing(n, lacking, _RENTS)]:
            raise question("rents", lacking, found, suggestions.rents(found, lacking, whole), self._survey)

    def about_other_sums(self) -> None:
        for meaning in (*_RANGES, "amount"):
            lacking = [square for square in self._squares if meaning in square.filled]
            given = [square for square in self._squares if square.has(meaning)]
            fits = _in_range(*_RANGES[meaning]) if meaning in _RANGES else _is_single
            found = self._columns(lacking, fits, given, _equals(meaning))
            found = [
                n for n in found if not _changes_nothing(n, lacking, [meaning]) and not self._is_derived(n)
            ]
            if found:
                raise question(meaning.replace("_", " "), lacking, found, {found[0]: meaning}, self._survey)

    def _columns(
        self, lacking: Sequence[Square], fits: Test, knowing: Sequence[Square], agrees: Test
    ) -> list[int]:
        """The columns that fit the squares that lack a sum, and hold nothing else for those that have it."""

        def suits(square: Square, cell: Cell) -> bool | None:
            if cell.column not in self._money or cell.number == 0:
                return None
            return bool(values := sums(cell)) and fits(square, values)

        def differs(square: Square, cell: Cell) -> bool | None:
            return not agrees(square, values) if cell.column in found and (values := sums(cell)) else None

        found = set(fitting(lacking, suits))
        return sorted(found.difference(fitting(knowing, differs)))

    def _may_be_money(self, number: int) -> bool:
        """Not if its heading says otherwise, or it is a flag or a count, or varies where nothing is owned."""
        heading = match_field(self._survey.columns[number].heading[:200].partition("[")[0])
        if heading and heading.field in ("name", "type", "position", "group"):
            return False
        count = len(self._squares)
        numbers = {square.spare[number].number for square in self._squares if number in square.spare}
        if numbers <= {0, 1} or (count > 4 and numbers in (set(range(count)), set(range(1, count + 1)))):
            return False
        unowned = [square for square in self._squares if square.kind in NEVER_PRICED]
        on_unowned = suggestions.first_sums(number, unowned).values()
        return len(set(on_unowned)) < 2 or 2 * len(on_unowned) <= len(unowned)

    def _is_derived(self, number: int) -> bool:
        """Whether a column only repeats the streets' prices or house costs, or doubles their rents."""
        rows = [square for square in self._squares if square.kind == "street" and number in square.spare]
        tests: list[Test] = [
            _equals("price"),
            _equals("house_cost"),
            lambda s, v: v == [2 * (s.rents[0] or 0)],
        ]
        return len(rows) > 1 and any(
            all(test(row, sums(row.spare[number])) for row in rows) for test in tests
        )


def _is_single(_square: Square, values: list[float]) -> bool:
    return len(values) == 1


def _equals(field: str) -> Test:
    return lambda square, values: field in square.fields and values == sums(square.fields[field])


def _in_range(field: str, least: float, most: float) -> Test:
    def test(square: Square, values: list[float]) -> bool:
        scale = sums(square.fields[field]) if field in square.fields else []
        return len(values) == len(scale) == 1 and least * scale[0] <= values[0] <= most * scale[0]

    return test


def _could_be_rents(square: Square, values: list[float]) -> bool:
    base = next(iter(square.rents), None) or 0
    return max(values) > base if square.kind == "street" else 2 * max(values) >= base


def _could_be_set_rent(street: Square, values: list[float]) -> bool:
    """That is the only rent that a street with all six can have besides."""
    base, one_house = (rent or 0 for rent in street.rents[:2])
    return base <= values[0] <= max(one_house, 2 * base) or values[0] in street.rents


def _changes_nothing(number: int, lacking: Sequence[Square], meanings: Collection[str]) -> bool:
    """Whether a column holds only what the squares were given anyway."""
    return all(
        value in [*square.rents[:1], *(square.filled.get(name) for name in meanings)]
        for square in lacking
        if number in square.spare
        for value in sums(square.spare[number])
    )
