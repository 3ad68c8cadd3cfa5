"""What each command does to a field."""

from collections.abc import Iterable

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import FLAG, MINE, UNOPENED, Field, Plan, evolve
from parlour_minesweeper.grid import bbbv
from parlour_minesweeper.solver import hints, no_guess
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.minesweeper import CellCommand, Move


def decide(field: Field, seat: int, command: Move, context: Context) -> list[Event]:
    if command.type == "RESTART":
        renewed, context = context.renewed()
        return [renewed, e.RoundRestarted(seat), *begin_round(field, context)]
    if command.type == "HINT":
        return hint(field, seat, context)
    cell = _cell(field.plan, command)
    if field.status != "PLAYING":
        return []
    if command.type == "REVEAL":
        return reveal(field, seat, cell, context)
    return flag(field, seat, cell) if command.type == "FLAG" else chord(field, seat, cell, context.now)


def begin_round(field: Field, context: Context) -> list[Event]:
    """Mines that make no way for the first click need not wait for it."""
    return [lay_mines(field.plan, None, context)] if field.plan.first_click == "any" else []


def lay_mines(plan: Plan, start: int | None, context: Context) -> e.MinesLaid:
    if plan.no_guess and start is not None:
        mines = context.work_out(
            no_guess.lay, plan.rows, plan.cols, plan.mines, start, context.seed, context.entropy
        )
        if mines is None:
            raise Refusal(
                Code.TOO_DENSE,
                f"No {plan.rows} by {plan.cols} board with {plan.mines} mines was found that can be cleared "
                "from that cell with no guess. Start a game with fewer mines.",
            )
        return e.MinesLaid(mines, start, no_guess.GENERATOR)
    clear = set() if start is None else {start, *(plan.near[start] if plan.first_click == "opening" else ())}
    cells = range(plan.rows * plan.cols)
    allowed = [cell for cell in cells if cell not in clear] if clear else cells
    return e.MinesLaid(tuple(sorted(context.chance("mines").sample(allowed, plan.mines))), start)


def reveal(field: Field, seat: int, cell: int, context: Context) -> list[Event]:
    if field.shown[cell] != UNOPENED:
        return []
    if not field.solution:
        laid = lay_mines(field.plan, cell, context)
        return [laid, *_open(evolve(field, laid, context.now), seat, cell, [cell], context.now)]
    if field.solution[cell] == MINE:
        return [e.MineHit(seat, cell)]
    return _open(field, seat, cell, [cell], context.now)


def hint(field: Field, seat: int, context: Context) -> list[Event]:
    plan = field.plan
    if field.status != "PLAYING" or field.advice:
        return []
    if field.started_at is None and plan.first_click != "any":
        middle = plan.rows // 2 * plan.cols + plan.cols // 2
        cell = middle if field.shown[middle] == UNOPENED else max(0, field.shown.find(UNOPENED))
        return [e.HintGiven(seat, hints.Advice(cell, "This cell is safe: the first click always is."))]
    return [e.HintGiven(seat, context.work_out(hints.advise, plan.rows, plan.cols, plan.mines, field.shown))]


def flag(field: Field, seat: int, cell: int) -> list[Event]:
    if field.shown[cell] == UNOPENED:
        return [e.FlagPlaced(seat, cell)]
    return [e.FlagRemoved(seat, cell)] if field.shown[cell] == FLAG else []


def chord(field: Field, seat: int, cell: int, now: int) -> list[Event]:
    near = field.plan.near[cell]
    if field.shown[cell] != str(sum(field.shown[other] == FLAG for other in near)):
        return []
    # In reading order, stopping at a mine: what is left unopened then says nothing of itself.
    safe: list[int] = []
    for other in near:
        if field.shown[other] != UNOPENED:
            continue
        if field.solution[other] == MINE:
            opened = _open(field, seat, cell, safe, now)
            is_won = any(isinstance(event, e.FieldCleared) for event in opened)
            return opened if is_won else [*opened, e.MineHit(seat, other, counted=not safe)]
        safe.append(other)
    return _open(field, seat, cell, safe, now)


def _open(field: Field, seat: int, clicked: int, cells: list[int], now: int) -> list[Event]:
    if not cells:
        return []
    opened = tuple(sorted(_flood(field, cells)))
    event = e.CellsOpened(seat, clicked, opened, "".join([field.solution[cell] for cell in opened]))
    if len(opened) < field.safe_cells_left:
        return [event]
    time_ms = 0 if field.started_at is None else max(0, now - field.started_at)
    return [
        event,
        e.FieldCleared(bbbv(field.plan.near, field.solution), time_ms, field.clicks + 1, field.is_hinted),
    ]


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
