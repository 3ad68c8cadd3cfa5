"""A hint, from what the player can see and nothing else. Flags may be wrong, so they prove nothing."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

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


class _Reasoner:
    def __init__(self, rows: int, cols: int, mines: int, shown: str) -> None:
        self._cols = cols
        self._count = mines
        self._shown = shown
        self._near = neighbours(rows, cols)
        self._mines: set[int] = set()
        self._clues = {
            cell: Clue(hidden, int(mark))
            for cell, mark in enumerate(shown)
            if mark.isdigit() and (hidden := frozenset(n for n in self._near[cell] if not shown[n].isdigit()))
        }

    def advise(self) -> Advice:
        # The plainest reasons come first. A flagged cell is named only if no other is safe.
        flagged = None
        for advice in self._deductions():
            if self._shown[advice.cell] != "F":
                return advice
            flagged = flagged or advice
        counted = self._by_counting()
        is_better = counted.odds is None and self._shown[counted.cell] != "F"
        return flagged if flagged and not is_better else counted

    def _deductions(self) -> Iterator[Advice]:
        unread, unpaired = set(self._clues), set(self._clues)
        while unread or unpaired:
            found: set[int] = set()
            for cell in sorted(unread):
                clue = self._clues[cell]
                if clue.cells and not clue.mines:
                    yield self._safe(clue.cells, f"{self._name(cell)} already has all its mines", cell)
                found |= clue.cells if clue.mines == len(clue.cells) else set()
            if not found:
                for cell, other, safe, mines in self._pairs(unpaired):
                    found |= mines
                    if safe:
                        why = f"{self._name(cell)} has all its mines in cells that touch {self._name(other)}"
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

    def _mark(self, mines: set[int]) -> set[int]:
        self._mines |= mines
        changed = {cell for mine in mines for cell in self._near[mine] if cell in self._clues}
        for cell in changed:
            clue = self._clues[cell]
            self._clues[cell] = Clue(clue.cells - mines, clue.mines - len(clue.cells & mines))
        return changed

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
        if counted.is_exact:
            reason = f"No cell is certain. This one is the least likely to be a mine, at {chance[best]:.1%}."
        else:
            reason = f"Too many arrangements to count. As an estimate, the risk here is {chance[best]:.0%}."
        listed = dict(sorted((counted.cells | dict.fromkeys(self._mines, 1.0)).items()))
        return Advice(best, reason, (), listed, counted.elsewhere, counted.is_exact)

    def _safe(self, cells: Iterable[int], why: str, *because: int) -> Advice:
        cell = min(cells, key=lambda cell: (self._shown[cell] == "F", cell))
        wrong_flag = " Its flag is wrong." if self._shown[cell] == "F" else ""
        return Advice(cell, f"This cell is safe: {why}.{wrong_flag}", because)

    def _name(self, cell: int) -> str:
        return f"the {self._shown[cell]} at row {cell // self._cols}, col {cell % self._cols}"
