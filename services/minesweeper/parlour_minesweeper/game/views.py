"""What players are shown. Nothing here reads the solution before the round is over."""

from collections.abc import Iterable

from parlour_engine.core.events import Data, Event, pick
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import MINE, Field
from parlour_protocol.minesweeper import ClassicAnswer, ClassicUpdate, MinesweeperView, Stats
from parlour_protocol.wire import timestamp

CLASSIC_MINE = 9

PUBLIC_FIELDS: dict[type[Event], tuple[str, ...]] = {
    e.MinesLaid: (),
    e.CellsOpened: ("seat", "cell", "cells", "numbers"),
    e.MineHit: ("seat", "cell"),
    e.FieldCleared: (),
    e.FlagPlaced: ("seat", "cell"),
    e.FlagRemoved: ("seat", "cell"),
    e.RoundRestarted: ("seat",),
}


def show(event: Event) -> Data:
    return pick(event, *PUBLIC_FIELDS[type(event)])


def view(field: Field) -> MinesweeperView:
    plan, marks = field.plan, field.shown
    if plan.reveal_on_end and field.status != "PLAYING":
        marks = "".join(
            MINE if truth == MINE else mark for mark, truth in zip(marks, field.solution, strict=True)
        )
    return MinesweeperView(
        status=field.status,
        rows=plan.rows,
        cols=plan.cols,
        mines=plan.mines,
        cells=[marks[start : start + plan.cols] for start in range(0, len(marks), plan.cols)],
        stats=_stats(field),
    )


def classic(field: Field, events: Iterable[Event]) -> ClassicAnswer:
    """The answer to the command that made these events and left this field."""
    values: dict[int, int] = {}
    for event in events:
        if isinstance(event, e.CellsOpened):
            values |= zip(event.cells, map(int, event.numbers), strict=True)
        elif isinstance(event, e.MineHit):
            values[event.cell] = CLASSIC_MINE
    cols = field.plan.cols
    updates = [ClassicUpdate(r=cell // cols, c=cell % cols, val=value) for cell, value in values.items()]
    return ClassicAnswer(status=field.status, updates=updates)


def _stats(field: Field) -> Stats:
    if field.started_at is None:
        return Stats(time_ms=0, clicks=field.clicks, started_at=None)
    elapsed = max(0, field.moved_at - field.started_at)
    return Stats(time_ms=elapsed, clicks=field.clicks, started_at=timestamp(field.started_at))
