"""What each command does to a field."""

from collections.abc import Iterable

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import FLAG, MINE, UNOPENED, Field, Plan, evolve
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.minesweeper import CellCommand, Chord, Flag, Restart, Reveal


def decide(
    field: Field, seat: int, command: Reveal | Flag | Chord | Restart, context: Context
) -> list[Event]:
    if command.type == "RESTART":
        renewed, context = context.renewed()
        return [renewed, e.RoundRestarted(seat), *begin_round(field, context)]
    cell = _cell(field.plan, command)
    if field.status != "PLAYING":
        return []
    if command.type == "REVEAL":
        return reveal(field, seat, cell, context)
    return flag(field, seat, cell) if command.type == "FLAG" else chord(field, seat, cell)


def begin_round(field: Field, context: Context) -> list[Event]:
    """Mines that make no way for the first click need not wait for it."""
    return [lay_mines(field.plan, None, context)] if field.plan.first_click == "any" else []


def lay_mines(plan: Plan, start: int | None, context: Context) -> e.MinesLaid:
    clear = set() if start is None else {start, *(plan.near[start] if plan.first_click == "opening" else ())}
    cells = range(plan.rows * plan.cols)
    allowed = [cell for cell in cells if cell not in clear] if clear else cells
    return e.MinesLaid(tuple(sorted(context.chance("mines").sample(allowed, plan.mines))), start)


def reveal(field: Field, seat: int, cell: int, context: Context) -> list[Event]:
    if field.shown[cell] != UNOPENED:
        return []
    if not field.solution:
        laid = lay_mines(field.plan, cell, context)
        return [laid, *_open(evolve(field, laid, context.now), seat, cell, [cell])]
    if field.solution[cell] == MINE:
        return [e.MineHit(seat, cell)]
    return _open(field, seat, cell, [cell])


def flag(field: Field, seat: int, cell: int) -> list[Event]:
    if field.shown[cell] == UNOPENED:
        return [e.FlagPlaced(seat, cell)]
    return [e.FlagRemoved(seat, cell)] if field.shown[cell] == FLAG else []


def chord(field: Field, seat: int, cell: int) -> list[Event]:
    near = field.plan.near[cell]
    if field.shown[cell] != str(sum(field.shown[other] == FLAG for other in near)):
        return []
    # In reading order, stopping at a mine: what is left unopened then says nothing of itself.
    safe: list[int] = []
    for other in near:
        if field.shown[other] != UNOPENED:
            continue
        if field.solution[other] == MINE:
            opened = _open(field, seat, cell, safe)
            is_won = any(isinstance(event, e.FieldCleared) for event in opened)
            return opened if is_won else [*opened, e.MineHit(seat, other, counted=not safe)]
        safe.append(other)
    return _open(field, seat, cell, safe)


def _open(field: Field, seat: int, clicked: int, cells: list[int]) -> list[Event]:
    if not cells:
        return []
    opened = tuple(sorted(_flood(field, cells)))
    event = e.CellsOpened(seat, clicked, opened, "".join([field.solution[cell] for cell in opened]))
    return [event, e.FieldCleared()] if len(opened) == field.safe_cells_left else [event]


def _flood(field: Field, starts: Iterable[int]) -> set[int]:
    """The cells, and all that opens behind the blanks among them. Flags stay shut."""
    near, shown, solution = field.plan.near, field.shown, field.solution
    opened = set(starts)
    blanks = [cell for cell in opened if solution[cell] == "0"]
    while blanks:
        for cell in near[blanks.pop()]:
            if cell not in opened and shown[cell] == UNOPENED:
                opened.add(cell)
                if solution[cell] == "0":
                    blanks.append(cell)
    return opened


def _cell(plan: Plan, command: CellCommand) -> int:
    if command.row >= plan.rows or command.col >= plan.cols:
        raise Refusal(
            Code.VALIDATION_ERROR,
            f"Row {command.row}, col {command.col} is off the board: rows go from 0 to {plan.rows - 1}, "
            f"and cols from 0 to {plan.cols - 1}.",
        )
    return command.row * plan.cols + command.col
