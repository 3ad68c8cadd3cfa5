"""Laying mines so that logic alone clears the field from its first click.

Mines are laid as usual, and a solver plays the field. Wherever it is stuck, one mine there is moved
elsewhere. A move can spoil what was deduced before it, so the field is played again from the start, until
one whole pass needs no move. The layout follows from the seed alone, and can be laid again to check it.
"""

from collections.abc import Iterable

from parlour_engine.core.chance import Chance
from parlour_minesweeper.grid import neighbours
from parlour_minesweeper.solver.clues import Clue, settled_by_pair

# Recorded with every layout. A change to any layout that a seed gives needs a new number, and this code kept.
GENERATOR = 1

# Work is counted, never timed. A pass costs one for each cell.
_BUDGET = 120_000
_MOVE_COST = 12
_UNKNOWN, _OPEN, _MINE = range(3)


def lay(
    rows: int, cols: int, count: int, start: int, seed: str, entropy: tuple[str, ...]
) -> tuple[int, ...] | None:
    """The mines, or None if the budget runs out first."""
    clear = {start, *neighbours(rows, cols)[start]}
    allowed = [cell for cell in range(rows * cols) if cell not in clear]
    mines = set(Chance(seed, entropy, "mines").sample(allowed, count))
    chance = Chance(seed, entropy, "moves")
    budget = _BUDGET
    while (budget := budget - rows * cols) >= 0:
        solver, moves = _Solver(rows, cols, mines, start), 0
        # A pass that keeps failing is cut short, as the next may find an easier way in.
        while not solver.solve() and moves < count and budget >= 0 and count < len(allowed):
            obstacles = solver.obstacles()
            while (target := allowed[chance.below(len(allowed))]) in mines:
                budget -= 1
            solver.move(obstacles[chance.below(len(obstacles))], target)
            moves, budget = moves + 1, budget - _MOVE_COST
        if not moves:
            return tuple(sorted(mines)) if solver.solve() else None
    return None


class _Solver:
    """Reasons as a person does: from one number, or two that share cells. It never counts the mines."""

    def __init__(self, rows: int, cols: int, mines: set[int], start: int) -> None:
        self._near = neighbours(rows, cols)
        self._mines = mines
        self._known = bytearray(rows * cols)
        # By open cell: its clue, while it has unknown neighbours.
        self._clues: dict[int, Clue] = {}
        self._changed: set[int] = set()
        self._unpaired: set[int] = set()
        self._learn([start])

    def solve(self) -> bool:
        """Deduce all that can be. The result does not depend on the order in which that is done."""
        while self._changed or self._unpaired:
            if self._changed:
                self._read(self._changed.pop())
            elif (clue := self._clues.get(self._unpaired.pop())) is not None:
                self._pair(clue)
        return self._known.count(_OPEN) + len(self._mines) == len(self._known)

    def obstacles(self) -> list[int]:
        """The mines of the first unsettled number, or else those that wall in a safe cell."""
        if self._clues:
            return sorted(self._clues[min(self._clues)].cells & self._mines)
        hidden = (cell for cell, known in enumerate(self._known) if not known and cell not in self._mines)
        return next(filter(None, (sorted(self._mines.intersection(self._near[cell])) for cell in hidden)))

    def move(self, mine: int, target: int) -> None:
        self._mines.remove(mine)
        self._mines.add(target)
        self._clues.pop(target, None)
        for cell in (mine, target):
            self._touch(cell)
        self._learn([cell for cell in (mine, target) if self._known[cell] != _UNKNOWN])

    def _read(self, cell: int) -> None:
        known = self._known
        cells = frozenset([other for other in self._near[cell] if not known[other]])
        mines = len(cells & self._mines)
        if known[cell] == _OPEN and 0 < mines < len(cells):
            self._clues[cell] = Clue(cells, mines)
            self._unpaired.add(cell)
            return
        self._clues.pop(cell, None)
        if known[cell] == _OPEN:
            self._learn(cells)

    def _pair(self, clue: Clue) -> None:
        for other in {self._clues[n] for cell in clue.cells for n in self._near[cell] if n in self._clues}:
            if settled := settled_by_pair(clue, other) or settled_by_pair(other, clue):
                self._learn(settled[0] | settled[1])

    def _learn(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._known[cell] = _MINE if cell in self._mines else _OPEN
            self._touch(cell)

    def _touch(self, cell: int) -> None:
        """Marks the clues that this cell gives, or is part of, to be read again."""
        self._changed.update([other for other in self._near[cell] if other in self._clues])
        if self._known[cell] == _OPEN:
            self._changed.add(cell)
        elif self._known[cell] == _UNKNOWN:
            self._changed.update(self._near[cell])
