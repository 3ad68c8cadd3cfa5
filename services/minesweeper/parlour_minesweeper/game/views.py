"""What players are shown. Nothing here reads the solution before the round is over."""

from collections.abc import Iterable

from parlour_engine.core.events import Data, Event, pick
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import FLAG, MINE, MinesweeperState
from parlour_minesweeper.solver.hints import Advice
from parlour_protocol.minesweeper import (
    Cell,
    ClassicAnswer,
    ClassicUpdate,
    HintView,
    MinesShown,
    MinesweeperView,
)
from parlour_protocol.wire import timestamp

CLASSIC_MINE = 9

PUBLIC_FIELDS: dict[type[Event], tuple[str, ...]] = {
    e.MinesLaid: (),
    e.CellsOpened: ("seat", "cell", "cells", "numbers"),
    e.MineHit: ("seat", "cell"),
    e.FieldCleared: ("bbbv", "time_ms", "clicks", "hinted"),
    e.HintGiven: ("seat",),
    e.FlagPlaced: ("seat", "cell"),
    e.FlagRemoved: ("seat", "cell"),
    e.RoundRestarted: ("seat",),
}


def show(event: Event) -> Data:
    return pick(event, *PUBLIC_FIELDS[type(event)])


def view(state: MinesweeperState) -> MinesweeperView:
    return MinesweeperView.model_validate(shared(state))


def shared(state: MinesweeperState) -> Data:
    plan, marks = state.plan, state.shown
    if is_revealed := plan.reveal_on_end and state.status != "PLAYING":
        marks = "".join(
            MINE if truth == MINE else mark for mark, truth in zip(marks, state.solution, strict=True)
        )
    fields: Data = {
        "status": state.status,
        "rows": plan.rows,
        "cols": plan.cols,
        "mines": plan.mines,
        "cells": [marks[start : start + plan.cols] for start in range(0, len(marks), plan.cols)],
        "stats": _stats(state),
        "round": state.round,
    }
    if state.advice:
        fields["hint"] = _hint(state, state.advice)
    if is_revealed:
        fields["minesShown"] = _mines_shown(state)
    return fields


def classic(state: MinesweeperState, events: Iterable[Event]) -> ClassicAnswer:
    """The answer to the command that made these events and left this field."""
    values: dict[int, int] = {}
    for event in events:
        if isinstance(event, e.CellsOpened):
            values |= zip(event.cells, map(int, event.numbers), strict=True)
        elif isinstance(event, e.MineHit):
            values[event.cell] = CLASSIC_MINE
    cols = state.plan.cols
    updates = [ClassicUpdate(r=cell // cols, c=cell % cols, val=value) for cell, value in values.items()]
    return ClassicAnswer(status=state.status, updates=updates)


def _mines_shown(state: MinesweeperState) -> MinesShown:
    def mines_marked(wanted: str) -> list[Cell]:
        cells = enumerate(zip(state.shown, state.solution, strict=True))
        return [_cell(state, cell) for cell, marks in cells if marks == (wanted, MINE)]

    return MinesShown(hit=next(iter(mines_marked(MINE)), None), flagged=mines_marked(FLAG))


def _cell(state: MinesweeperState, cell: int) -> Cell:
    return Cell(row=cell // state.plan.cols, col=cell % state.plan.cols)


def _stats(state: MinesweeperState) -> Data:
    began, bbbv = state.started_at, state.bbbv
    elapsed = 0 if began is None else max(0, state.moved_at - began)
    stats: Data = {
        "timeMs": elapsed,
        "clicks": state.clicks,
        "startedAt": None if began is None else timestamp(began),
        "hinted": state.is_hinted,
    }
    if bbbv is not None:
        # A round won with its first click took no time, and is counted as a millisecond.
        stats |= {
            "bbbv": bbbv,
            "bbbvPerSecond": bbbv * 1000 / max(1, elapsed),
            "efficiency": bbbv / state.clicks,
        }
    return stats


def _hint(state: MinesweeperState, advice: Advice) -> HintView:
    cols, odds = state.plan.cols, advice.odds
    chances = None
    if odds is not None:
        flat = [
            None if mark.isdigit() else odds.get(cell, advice.elsewhere)
            for cell, mark in enumerate(state.shown)
        ]
        chances = [flat[start : start + cols] for start in range(0, len(flat), cols)]
    return HintView(
        row=advice.cell // cols,
        col=advice.cell % cols,
        safe=odds is None,
        reason=advice.reason,
        because=[_cell(state, cell) for cell in advice.because],
        exact=advice.exact,
        probabilities=chances,
    )
