"""A game's state, and how events change it."""

from msgspec import Struct
from msgspec.structs import replace

from parlour_engine.core.events import Event
from parlour_minesweeper import grid
from parlour_minesweeper.game import events as e
from parlour_minesweeper.solver.hints import Advice
from parlour_protocol.minesweeper import FirstClick, MinesweeperOptions, RoundStatus

UNOPENED = "#"
FLAG = "F"
MINE = "*"


class Plan(Struct, frozen=True):
    """The settings, which stay the same from round to round."""

    rows: int
    cols: int
    mines: int
    first_click: FirstClick
    reveal_on_end: bool
    no_guess: bool

    @property
    def near(self) -> grid.Neighbours:
        return grid.neighbours(self.rows, self.cols)


class MinesweeperState(Struct, frozen=True):
    """The state of the current round.

    `shown` and `solution` have one character a cell. `solution` is secret, and empty until the mines are
    laid.
    """

    plan: Plan
    shown: str
    solution: str = ""
    status: RoundStatus = "PLAYING"
    clicks: int = 0
    started_at: int | None = None
    moved_at: int = 0
    advice: Advice | None = None
    is_hinted: bool = False
    bbbv: int | None = None
    # The seats that have opened a cell in this round, and so share in its win.
    sweepers: tuple[int, ...] = ()
    round: int = 1
    # Whether the last round was restarted in the middle.
    has_cut_short: bool = False

    @property
    def safe_cells_left(self) -> int:
        return self.shown.count(UNOPENED) + self.shown.count(FLAG) - self.plan.mines


def initial(options: MinesweeperOptions) -> MinesweeperState:
    return _blank(Plan(*options.size, options.first_click, options.reveal_on_end, options.no_guess))


def evolve(state: MinesweeperState, event: Event, at: int) -> MinesweeperState:
    match event:
        case e.CellsOpened():
            if event.seat not in state.sweepers:
                state = replace(state, sweepers=tuple(sorted((*state.sweepers, event.seat))))
            return _clicked(_started(state, at), event.cells, event.numbers, at)
        case e.MineHit():
            lost = _clicked(_started(state, at), (event.cell,), MINE, at)
            return replace(lost, status="LOST", clicks=state.clicks + event.counted)
        case e.RoundRestarted():
            is_midway = state.status == "PLAYING" and state.started_at is not None
            return replace(_blank(state.plan), round=state.round + 1, has_cut_short=is_midway)
        case e.MinesLaid():
            return replace(state, solution=grid.solution(state.plan.rows, state.plan.cols, event.mines))
        case e.FlagPlaced():
            return _clicked(state, (event.cell,), FLAG, at)
        case e.FlagRemoved():
            return _clicked(state, (event.cell,), UNOPENED, at)
        case e.FieldCleared():
            return replace(state, status="WON", bbbv=event.bbbv)
        case e.HintGiven():
            return replace(state, advice=event.advice, is_hinted=True)
    raise ValueError(f"{type(event).__name__} is not a Minesweeper event")


def _blank(plan: Plan) -> MinesweeperState:
    return MinesweeperState(plan, UNOPENED * (plan.rows * plan.cols))


def _started(state: MinesweeperState, at: int) -> MinesweeperState:
    return state if state.started_at is not None else replace(state, started_at=at)


def _clicked(state: MinesweeperState, cells: tuple[int, ...], marks: str, at: int) -> MinesweeperState:
    shown = bytearray(state.shown, "ascii")
    for cell, mark in zip(cells, marks.encode(), strict=True):
        shown[cell] = mark
    return replace(state, shown=shown.decode(), clicks=state.clicks + 1, moved_at=at, advice=None)
