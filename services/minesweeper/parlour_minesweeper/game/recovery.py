"""The commands that may have made some recorded events. `legal` lists no click, and no hint."""

from collections.abc import Iterator, Sequence

from parlour_engine.core.events import Event
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import MinesweeperState
from parlour_protocol.games import Command
from parlour_protocol.minesweeper import CellCommand, Chord, Flag, Hint, Reveal


def recover(state: MinesweeperState, _seat: int, events: Sequence[Event]) -> Iterator[Command]:
    def at(command: type[CellCommand], cell: int) -> Iterator[Command]:
        if 0 <= cell < len(state.shown):
            yield command(row=cell // state.plan.cols, col=cell % state.plan.cols)

    match events:
        case [e.HintGiven(), *_]:
            yield Hint()
        case [e.FlagPlaced(cell=cell) | e.FlagRemoved(cell=cell), *_]:
            yield from at(Flag, cell)
        case [e.MinesLaid(start=int(cell)) | e.CellsOpened(cell=cell) | e.MineHit(cell=cell), *_]:
            # A chord that only hit a mine recorded what a click on that mine would have.
            yield from at(Reveal, cell)
            yield from at(Chord, cell)
