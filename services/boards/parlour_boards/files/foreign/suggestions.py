"""The likeliest meanings of unknown columns of sums. They are only ever offered to the user."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from statistics import fmean

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign.headings import OWNED_RENTS, STREET_RENTS
from parlour_boards.files.foreign.squares import Square

_WITH_UNIT = re.compile(r"(\d[\d.,]*) ?[^\d]{1,7}")


def sums(cell: Cell) -> list[float]:
    """The positive numbers in a cell: one, a list of them, or one with a unit that we do not know."""
    return _text_sums(cell.value[:200]) if isinstance(cell.value, str) else _sums(cell)


@lru_cache(maxsize=2**15)
def _text_sums(text: str) -> list[float]:
    return _sums(Cell(text, ""))


def _sums(cell: Cell) -> list[float]:
    entries = cell.entries()
    if len(entries) < 4 and (number := cell.number) is not None:
        numbers = [number]
    elif all(entry.is_blank or entry.number is not None for entry in entries):
        numbers = [entry.number or 0 for entry in entries]
    else:
        found = _WITH_UNIT.fullmatch(str(cell.value)[:30])
        numbers = [Cell(found[1], "").number or 0] if found else []
    return [number for number in numbers if number > 0]


def price(found: list[int], squares: Sequence[Square]) -> int:
    """Every property has one, it is more than the lowest rent, and a mortgage is half of it."""
    values = {number: first_sums(number, squares) for number in found}
    lowest = min(found, key=lambda number: fmean(values[number].values()))

    def likelihood(number: int) -> tuple[bool, int, bool]:
        has_half = any(_is_times(values[number], 2, values[other]) for other in found if other != lowest)
        return number != lowest, len(values[number]), has_half

    return max(found, key=likelihood)


def rents(found: list[int], lacking: Sequence[Square], whole: Sequence[Square]) -> dict[int, str]:
    """Fills the levels that each kind of property lacks with the columns in rising order."""
    meanings = {number: "set_rent" for number in found if first_sums(number, whole)}
    left = [number for number in found if number not in meanings]
    for kind, levels in (("street", STREET_RENTS), ("station", OWNED_RENTS), ("utility", OWNED_RENTS)):
        rows = [square for square in lacking if square.kind == kind]
        pool = {n: values for n in left if (values := first_sums(n, rows))}
        left = [number for number in left if number not in pool]
        lists = [n for n in pool if any(len(sums(row.spare[n])) > 1 for row in rows if n in row.spare)]
        missed = Counter(level for row in rows for level in row.filled)
        free = [] if lists else [level for level in levels if missed[level]]
        meanings |= dict.fromkeys(lists[:1], "rent")
        if kind == "street" and not lists:
            meanings |= _beside_rents(pool, rows, len(free))
        rising = sorted((n for n in pool if n not in meanings), key=lambda n: fmean(pool[n].values()))
        meanings |= dict(zip(rising, free, strict=False))
    return meanings or {found[0]: "ignore"}


def _beside_rents(pool: dict[int, dict[str, float]], streets: Sequence[Square], free: int) -> dict[int, str]:
    """The columns that are not a street's six rents, if there are too many or too few to be those."""
    prices = {
        s.where: price[0] for s in streets if "price" in s.fields and (price := sums(s.fields["price"]))
    }
    bases = {square.where: float(square.rents[0]) for square in streets if square.rents[0]}
    left, meanings = dict(pool), {}
    low = [
        each for each in pool.values() if all(4 * sum_ <= prices.get(row, inf) for row, sum_ in each.items())
    ]
    bases = bases or min(
        low if len(pool) == 1 else pool.values(), key=lambda each: fmean(each.values()), default={}
    )
    lacks = {name for square in streets for name in square.filled}
    tests = {
        "set_rent": [number for number in pool if _is_times(pool[number], 2, bases)],
        "mortgage": [n for n in pool if "mortgage" in lacks and _is_times(prices, 2, pool[n], within=0.25)],
        "house_cost": sorted(
            (number for number in reversed(pool) if "house_cost" in lacks and pool[number] is not bases),
            key=lambda number: len(set(pool[number].values())),
        ),
    }
    for meaning, fitting in tests.items():
        number = next((number for number in fitting if number in left), None)
        is_short = len(left) < free and len(left) <= 2
        if number is not None and (
            len(left) > free or is_short or (len(left) < free and meaning != "house_cost")
        ):
            meanings[number] = meaning
            del left[number]
    return meanings


def first_sums(number: int, squares: Sequence[Square]) -> dict[str, float]:
    """A column's first sum in each row that has one."""
    return {s.where: found[0] for s in squares if number in s.spare and (found := sums(s.spare[number]))}


def _is_times(one: dict[str, float], times: int, other: dict[str, float], within: float = 0) -> bool:
    shared = one.keys() & other.keys()
    return bool(shared) and all(abs(one[row] - times * other[row]) <= 1 + within * one[row] for row in shared)
