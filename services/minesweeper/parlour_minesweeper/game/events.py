"""What can happen in Minesweeper. A cell is its index in reading order: row * cols + col."""

from parlour_engine.core.events import Event
from parlour_minesweeper.solver.hints import Advice


class MinesLaid(Event, frozen=True):
    """The round's mines. `start` is the first click that they were laid around, if they waited for one.

    `noGuess` is the version of the no-guess generator, if that laid them.
    """

    mines: tuple[int, ...]
    start: int | None
    no_guess: int | None = None


class CellsOpened(Event, frozen=True):
    """A click on `cell` opened safe cells. `numbers` has one digit for each of `cells`."""

    seat: int
    cell: int
    cells: tuple[int, ...]
    numbers: str


class MineHit(Event, frozen=True):
    """A mine was opened, and the round is lost. `counted` is false if the click opened safe cells first."""

    seat: int
    cell: int
    counted: bool = True


class FieldCleared(Event, frozen=True):
    """Every safe cell is open, and the round is won."""

    bbbv: int
    time_ms: int
    clicks: int
    hinted: bool


class HintGiven(Event, frozen=True):
    """A player asked for a hint, which marks the round."""

    seat: int
    advice: Advice


class FlagPlaced(Event, frozen=True):
    """A cell was flagged."""

    seat: int
    cell: int


class FlagRemoved(Event, frozen=True):
    """A flag was taken off."""

    seat: int
    cell: int


class RoundRestarted(Event, frozen=True):
    """The field was wiped for a new round."""

    seat: int
