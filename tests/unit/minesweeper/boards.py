"""Games to test with, and the truth about their boards, worked out from the laid mines alone."""

import json
from itertools import product
from unittest.mock import patch

from parlour_engine.testing import InMemoryGame
from parlour_minesweeper import classic
from parlour_minesweeper.game import views
from parlour_minesweeper.game.events import MinesLaid
from parlour_protocol.minesweeper import Reveal


class Board(InMemoryGame):
    """A cell is (row, col)."""

    def __init__(self, seed=0):
        super().__init__(classic.RULES, seed)

    @classmethod
    def drawn(cls, *rows, **options):
        """A game with its mines where the picture has `*`."""
        mines = tuple(cell for cell, mark in enumerate("".join(rows)) if mark == "*")
        board = cls().create(
            "ann", rows=len(rows), cols=len(rows[0]), mines=len(mines), firstClick="safe", **options
        )
        board.commit([MinesLaid(mines, None)])
        return board

    @property
    def view(self):
        return self.snapshot(0)["view"]

    @property
    def cells(self):
        return set(product(range(self.state.plan.rows), range(self.state.plan.cols)))

    @property
    def mines(self):
        laid = next(each.event for each in reversed(self.records) if isinstance(each.event, MinesLaid))
        return {divmod(mine, self.state.plan.cols) for mine in laid.mines}

    def numbers(self):
        """Each safe cell's count of neighbouring mines."""
        mines = self.mines
        return {cell: len(around(cell) & mines) for cell in sorted(self.cells - mines)}

    def play(self, type, row, col):
        return self.command("ann", type, row=row, col=col)

    def new(self):
        return self._classic(classic.new("session"))

    def click(self, cell):
        return self._classic(classic.click(Reveal(row=cell[0], col=cell[1])))

    def _classic(self, decide):
        # The operating system's seeds would make a failing example impossible to repeat.
        with patch.object(classic, "fresh_inputs", lambda _now: self.inputs()):
            events = self.commit(decide(self.match if self.records else None, self.now), classic.PLAYER)
        return json.loads(views.classic(self.state, events).to_json())


def around(cell):
    return {(cell[0] + down, cell[1] + right) for down, right in product((-1, 0, 1), repeat=2)} - {cell}


def outsiders_board(rows, cols, mines):
    """As ms_toollib writes a board: a list a row, with -1 for a mine."""
    laid = {divmod(mine, cols) for mine in mines}
    return [[-1 if (r, c) in laid else len(around((r, c)) & laid) for c in range(cols)] for r in range(rows)]
