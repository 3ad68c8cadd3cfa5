"""Minesweeper on the wire."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, StringConstraints, field_validator, model_validator

from parlour_protocol.games import Chat, Command, Join, Leave, Options
from parlour_protocol.wire import Omittable, Timestamp, Wire

Level = Literal["beginner", "intermediate", "expert"]
FirstClick = Literal["opening", "safe", "any"]
RoundStatus = Literal["PLAYING", "LOST", "WON"]

LEVELS: dict[Level, tuple[int, int, int]] = {
    "beginner": (9, 9, 10),
    "intermediate": (16, 16, 40),
    "expert": (16, 30, 99),
}
MAX_SIDE = 100
CLASSIC_SIDE = 10

Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
Round = Annotated[
    int, Field(ge=0, description="The view's `round` when you chose. In any other, the command does nothing.")
]


class MinesweeperOptions(Options):
    """Either a `level`, or any of `rows`, `cols` and `mines`, which default to 10."""

    level: Level | None = None
    rows: Side | None = None
    cols: Side | None = None
    mines: Annotated[int, Field(ge=1)] | None = None
    first_click: FirstClick = "opening"
    no_guess: bool = False
    coop: bool = False
    reveal_on_end: bool = False

    @property
    def size(self) -> tuple[int, int, int]:
        """Rows, columns and mines."""
        return LEVELS[self.level] if self.level else (self.rows or 10, self.cols or 10, self.mines or 10)

    @model_validator(mode="after")
    def _mines_fit(self) -> Self:
        if self.level and (self.rows or self.cols or self.mines):
            raise ValueError("give either a level, or rows, cols and mines")
        rows, cols, mines = self.size
        if self.no_guess and self.first_click == "any":
            raise ValueError("with firstClick any, the first click is a guess; noGuess needs opening or safe")
        kept_clear = min(rows, 3) * min(cols, 3) if self.first_click == "opening" or self.no_guess else 1
        if mines > rows * cols - kept_clear:
            safe = "the first click and the cells around it are" if kept_clear > 1 else "one cell is"
            raise ValueError(
                f"a {rows} by {cols} board holds at most {rows * cols - kept_clear} mines, "
                f"as {safe} kept clear"
            )
        return self


class CellCommand(Command):
    row: Coordinate
    col: Coordinate
    round: Omittable[Round] = None


class Reveal(CellCommand):
    type: Literal["REVEAL"] = "REVEAL"


class Flag(CellCommand):
    """Toggles a flag, or with `flagged`, sets it."""

    type: Literal["FLAG"] = "FLAG"
    flagged: Omittable[bool] = None


class Chord(CellCommand):
    """Opens the unflagged neighbours of a number that has that many flags around it."""

    type: Literal["CHORD"] = "CHORD"


class Restart(Command):
    """A fresh round with a fresh seed, under the same id."""

    type: Literal["RESTART"] = "RESTART"
    round: Omittable[Round] = None


class Hint(Command):
    """Puts a hint in the view until the next click, and marks the round as hinted."""

    type: Literal["HINT"] = "HINT"


Move = Reveal | Flag | Chord | Restart | Hint
MinesweeperCommand = Annotated[Move | Join | Leave | Chat, Field(discriminator="type")]


class Stats(Wire):
    """`timeMs` runs from the first reveal to the latest move. Only clicks that changed something count.

    The last three appear once the round is won. `efficiency` is 3BV over clicks.
    """

    time_ms: int
    clicks: int
    started_at: Timestamp | None
    hinted: bool
    bbbv: Omittable[int] = None
    bbbv_per_second: Omittable[float] = None
    efficiency: Omittable[float] = None


class Cell(Wire):
    row: int
    col: int


class HintView(Cell):
    """A cell that is provably `safe`, or else the least risky one. `because` lists the numbers that prove it.

    It is empty where the proof is a count of all arrangements.
    With no safe cell, `probabilities` has each cell's chance of a mine, by row, and null where it is open.
    Unless `exact`, they are an estimate.
    """

    safe: bool
    reason: str
    because: list[Cell]
    exact: bool
    probabilities: list[list[float | None]] | None


class MinesShown(Wire):
    """What `cells` cannot tell once it shows every mine: the one that was hit, and those that had a flag."""

    hit: Cell | None
    flagged: list[Cell]


class MinesweeperView(Wire):
    """`cells` is one string a row: `#` unopened, `F` flag, `0` to `8`, `*` mine.

    `round` counts from 1, and grows at each restart.
    """

    status: RoundStatus
    rows: int
    cols: int
    mines: int
    cells: list[str]
    stats: Stats
    hint: Omittable[HintView] = None
    round: int = 1
    mines_shown: Omittable[MinesShown] = None


class ClassicNew(Wire):
    model_config = ConfigDict(extra="ignore")

    session_id: Annotated[str, StringConstraints(max_length=200)]

    @field_validator("session_id")
    @classmethod
    def _not_blank(cls, session_id: str) -> str:
        if not session_id.strip():
            raise ValueError("must not be blank")
        return session_id


class ClassicClick(ClassicNew):
    row: Annotated[int, Field(ge=0, lt=CLASSIC_SIDE)]
    col: Annotated[int, Field(ge=0, lt=CLASSIC_SIDE)]


class ClassicUpdate(Wire):
    """`val` is 0 to 8, or 9 for a mine."""

    r: int
    c: int
    val: int


class ClassicAnswer(Wire):
    status: RoundStatus
    updates: list[ClassicUpdate]
