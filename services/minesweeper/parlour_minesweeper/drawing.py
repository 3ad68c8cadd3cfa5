"""A minefield."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from parlour_protocol.minesweeper import MinesweeperView
from parlour_replay.drawing.parts import Game, occupant, text

_GLYPHS = {"#": "■", "0": "·"}
_NUMBERS = ("bright_blue", "green", "red", "magenta", "yellow", "cyan", "bold", "bold")
_STYLES = {"#": "dim", "0": "dim", "F": "bold yellow", "*": "bold white on red"} | {
    str(number): style for number, style in enumerate(_NUMBERS, 1)
}


def draw(shown: Game, _layout: None) -> Iterator[RenderableType]:
    view = MinesweeperView.model_validate(shown.view, extra="ignore")
    hint, stats = view.hint, view.stats
    if view.cols > 10:
        yield text("   " + " ".join(str(col // 10 or " ") for col in range(view.cols)), "dim")
    yield text("   " + " ".join(str(col % 10) for col in range(view.cols)), "dim")
    for row, marks in enumerate(view.cells):
        line = Text.assemble((f"{row:2}", "dim"))
        for col, mark in enumerate(marks):
            is_hinted = hint is not None and (hint.row, hint.col) == (row, col)
            cell = text("?", "reverse") if is_hinted else text(_GLYPHS.get(mark, mark), _STYLES.get(mark, ""))
            line.append(" ").append(cell)
        yield line
    flags = sum(marks.count("F") for marks in view.cells)
    score = f", 3BV {stats.bbbv}" if stats.bbbv else ""
    yield ""
    yield text(
        f"Mines {view.mines}, flags {flags}, clicks {stats.clicks}, {stats.time_ms / 1000:.1f} s{score}"
    )
    if hint:
        yield text(f"Hint at ?, counting rows and columns from 1: {hint.reason}")
    yield text("Players: " + ", ".join(occupant(shown, each.seat) for each in shown.seats))
