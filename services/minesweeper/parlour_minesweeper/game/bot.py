"""Bots for simulations. They know only the view, since `legal` lists no click."""

from collections.abc import Sequence
from random import Random

from parlour_engine.simulation.hooks import SimulationHooks
from parlour_minesweeper.game.state import FLAG, UNOPENED
from parlour_protocol.games import Command
from parlour_protocol.minesweeper import Flag, Hint, MinesweeperView, Reveal

_HINT = Hint()


def follow_hints(view: MinesweeperView) -> Command:
    """Asks for a hint, and then opens its cell. A hinted round is on no leaderboard."""
    if (hint := view.hint) is None:
        return _HINT
    if view.cells[hint.row][hint.col] == FLAG:
        return Flag(row=hint.row, col=hint.col, flagged=False)
    return Reveal(row=hint.row, col=hint.col)


def open_any(view: MinesweeperView, _seat: int, _legal: Sequence[Command], random: Random) -> Command:
    marks = "".join(view.cells)
    cell = random.choice([cell for cell, mark in enumerate(marks) if mark in (UNOPENED, FLAG)])
    row, col = divmod(cell, view.cols)
    return Flag(row=row, col=col, flagged=False) if marks[cell] == FLAG else Reveal(row=row, col=col)


HOOKS = SimulationHooks(random_bot=open_any)
