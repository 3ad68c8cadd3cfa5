"""A hint, from what the player can see and nothing else. Flags may be wrong, so they prove nothing."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from parlour_minesweeper.grid import neighbours
from parlour_minesweeper.solver.clues import Clue, settled_by_pair
from parlour_minesweeper.solver.odds import odds


class Advice(Struct, frozen=True, rename="camel"):
    """A cell that is provably safe, or with `odds`, the least risky one. `because` are the numbers used.

    `odds` is by cell, and `elsewhere` holds for every other unopened cell.
    """

    cell: int
    reason: str
    because: tuple[int, ...] = ()
    odds: dict[int, float] | None = None
    elsewhere: float = 0
    exact: bool = True


def advise(rows: int, cols: int, mines: int, shown: str) -> Advice:
    return _Reasoner(rows, cols, mines, shown).advise()


def _percentage(risk: float) -> str:
    """A risk as text, never rounded to a certainty."""
    return "under 0.1%" if risk < 0.001 else "over 99.9%" if risk > 0.999 else f"{risk:.1%}"


class _Reasoner:
    def __init__(self, rows: int, cols: int, mines: int, shown: str) -> None:
        self._cols = cols
        self._count = mines
        self._shown = shown
        self._near = neighbours(rows, cols)
        # By proven mine: how many were known before it, and the numbers that gave it away.
        self._mines: dict[int, tuple[int, tuple[int, ...]]] = {}
        hidden = frozenset([cell for cell, mark in enumerate(shown) if not mark.isdigit()])
        self._clues = {
            cell: Clue(hidden.intersection(near), int(shown[cell]))
            for cell, near in enumerate(self._near)
            if cell not in hidden and not hidden.isdisjoint(near)
        }

    def advise(self) -> Advice:
        # The plainest reasons come first. A flagged cell is named only if no other is safe.
        flagged = None
        for advice in self._deductions():
            if self._shown[advice.cell] != "F":
                return self._with_grounds(advice)
            flagged = flagged or advice
        counted = self._by_counting()
        is_better = counted.odds is None and self._shown[counted.cell] != "F"
        return self._with_grounds(flagged) if flagged and not is_better else counted

    def _deductions(self) -> Iterator[Advice]:
        unread, unpaired = set(self._clues), set(self._clues)
        while unread or unpaired:
            found: dict[int, tuple[int, ...]] = {}
            for cell in sorted(unread):
                clue = self._clues[cell]
                if not clue.cells:
                    continue
                if not clue.mines:
                    yield self._safe(clue.cells, f"{self._name(cell)} already has all its mines", cell)
                elif clue.mines == len(clue.cells):
                    for mine in clue.cells:
                        found[mine] = (cell,)
            if not found:
                for cell, other, safe, mines in self._pairs(unpaired):
                    found |= dict.fromkeys(mines, (cell, other))
                    if safe:
                        why = f"{self._name(cell)} shares all its remaining mines with {self._name(other)}"
                        yield self._safe(safe, why, cell, other)
                unpaired = set()
            unread = self._mark(found)
            unpaired |= unread

    def _pairs(self, cells: Collection[int]) -> Iterator[tuple[int, int, frozenset[int], frozenset[int]]]:
        for cell in sorted(cells):
            for other in sorted(
                {n for c in self._clues[cell].cells for n in self._near[c] if n in self._clues}
            ):
                for poorer, richer in ((cell, other), (other, cell)):
                    if settled := settled_by_pair(self._clues[poorer], self._clues[richer]):
                        yield poorer, richer, *settled

    def _mark(self, found: dict[int, tuple[int, ...]]) -> set[int]:
        known, mines = len(self._mines), set(found)
        self._mines |= {mine: (known, numbers) for mine, numbers in found.items()}
        clues = self._clues
        changed = clues.keys() & chain.from_iterable(map(self._near.__getitem__, mines))
        for cell in changed:
            clue = clues[cell]
            rest = clue.cells - mines
            clues[cell] = Clue(rest, clue.mines - len(clue.cells) + len(rest))
        return changed

    def _with_grounds(self, advice: Advice) -> Advice:
        """Adds the numbers that prove the mines which the deduction took as known."""
        steps, seen = [(len(self._mines), advice.because)], set()
        for known, numbers in steps:
            for cell in (cell for number in numbers for cell in self._near[number]):
                if cell not in seen and cell in self._mines and self._mines[cell][0] < known:
                    seen.add(cell)
                    steps.append(self._mines[cell])
        return replace(advice, because=tuple(dict.fromkeys(n for _, numbers in steps for n in numbers)))

    def _by_counting(self) -> Advice:
        clues = list(dict.fromkeys(clue for clue in self._clues.values() if clue.cells))
        unknown = [
            cell for cell, mark in enumerate(self._shown) if not mark.isdigit() and cell not in self._mines
        ]
        others = len(unknown) - len({cell for clue in clues for cell in clue.cells})
        counted = odds(clues, others, self._count - len(self._mines))
        chance = {cell: counted.cells.get(cell, counted.elsewhere) for cell in unknown}
        if safe := [cell for cell in unknown if chance[cell] == 0]:
            return self._safe(
                safe, f"no arrangement of the {self._count} mines that fits the numbers has one there"
            )
        best = min(unknown, key=lambda cell: (chance[cell], self._shown[cell] == "F"))
        risk = _percentage(chance[best])
        if counted.is_exact:
            reason = f"No cell is provably safe. This one is the least likely to be a mine, at {risk}."
        else:
            reason = f"Too many arrangements to count. As an estimate, the risk here is {risk}."
        listed = dict(sorted((counted.cells | dict.fromkeys(self._mines, 1.0)).items()))
        return Advice(best, reason, (), listed, counted.elsewhere, counted.is_exact)

    def _safe(self, cells: Iterable[int], why: str, *because: int) -> Advice:
        cell = min(cells, key=lambda cell: (self._shown[cell] == "F", cell))
        wrong_flag = " Its flag is wrong." if self._shown[cell] == "F" else ""
        return Advice(cell, f"This cell is safe: {why}.{wrong_flag}", because)

    def _name(self, cell: int) -> str:
        """A cell's name in a hint. It counts from 1, unlike the API's `row` and `col`."""
        row, col = divmod(cell, self._cols)
        return f"the {self._shown[cell]} at row {row + 1}, column {col + 1}"
