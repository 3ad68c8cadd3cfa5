"""What each command does to a field."""

from collections.abc import Iterable

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import FLAG, MINE, UNOPENED, MinesweeperState, Plan, evolve
from parlour_minesweeper.grid import bbbv
from parlour_minesweeper.solver import hints, no_guess
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.minesweeper import CellCommand, Move


def decide(state: MinesweeperState, seat: int, command: Move, context: Context) -> list[Event]:
    if command.type == "HINT":
        return hint(state, seat, context)
    if command.round not in (None, state.round):
        return []
    if command.type == "RESTART":
        renewed, context = context.renewed()
        return [renewed, e.RoundRestarted(seat), *begin_round(state, context)]
    cell = _cell(state.plan, command)
    if state.status != "PLAYING":
        return []
    if command.type == "REVEAL":
        return reveal(state, seat, cell, context)
    if command.type == "FLAG":
        return flag(state, seat, cell, command.flagged)
    return chord(state, seat, cell, context.now)


def begin_round(state: MinesweeperState, context: Context) -> list[Event]:
    """Lays the mines at once if the first click may hit one. Otherwise they are laid at that click."""
    return [lay_mines(state.plan, None, context)] if state.plan.first_click == "any" else []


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


def reveal(state: MinesweeperState, seat: int, cell: int, context: Context) -> list[Event]:
    if state.shown[cell] != UNOPENED:
        return []
    if not state.solution:
        laid = lay_mines(state.plan, cell, context)
        return [laid, *_open(evolve(state, laid, context.now), seat, cell, [cell], context.now)]
    if state.solution[cell] == MINE:
        return [e.MineHit(seat, cell)]
    return _open(state, seat, cell, [cell], context.now)


def hint(state: MinesweeperState, seat: int, context: Context) -> list[Event]:
    plan = state.plan
    if state.status != "PLAYING" or state.advice:
        return []
    if state.started_at is None and plan.first_click != "any":
        middle = plan.rows // 2 * plan.cols + plan.cols // 2
        cell = middle if state.shown[middle] == UNOPENED else max(0, state.shown.find(UNOPENED))
        return [e.HintGiven(seat, hints.Advice(cell, "This cell is safe: the first click always is."))]
    return [e.HintGiven(seat, context.work_out(hints.advise, plan.rows, plan.cols, plan.mines, state.shown))]


def flag(state: MinesweeperState, seat: int, cell: int, flagged: bool | None) -> list[Event]:
    """With no `flagged`, it toggles."""
    if state.shown[cell] == UNOPENED and flagged is not False:
        return [e.FlagPlaced(seat, cell)]
    return [e.FlagRemoved(seat, cell)] if state.shown[cell] == FLAG and not flagged else []


def chord(state: MinesweeperState, seat: int, cell: int, now: int) -> list[Event]:
    near = state.plan.near[cell]
    if state.shown[cell] != str(sum(state.shown[other] == FLAG for other in near)):
        return []
    # Opens in reading order and stops at a mine, so the cells left unopened give nothing away.
    safe: list[int] = []
    for other in near:
        if state.shown[other] != UNOPENED:
            continue
        if state.solution[other] == MINE:
            opened = _open(state, seat, cell, safe, now)
            is_won = any(isinstance(event, e.FieldCleared) for event in opened)
            return opened if is_won else [*opened, e.MineHit(seat, other, counted=not safe)]
        safe.append(other)
    return _open(state, seat, cell, safe, now)


def _open(state: MinesweeperState, seat: int, clicked: int, cells: list[int], now: int) -> list[Event]:
    if not cells:
        return []
    opened = tuple(sorted(_flood(state, cells)))
    event = e.CellsOpened(seat, clicked, opened, "".join([state.solution[cell] for cell in opened]))
    if len(opened) < state.safe_cells_left:
        return [event]
    time_ms = 0 if state.started_at is None else max(0, now - state.started_at)
    return [
        event,
        e.FieldCleared(bbbv(state.plan.near, state.solution), time_ms, state.clicks + 1, state.is_hinted),
    ]


def _flood(state: MinesweeperState, starts: Iterable[int]) -> set[int]:
    """Flood fill: the cells, and all that opens behind the blanks among them. Flagged cells stay shut."""
    near, shown, solution = state.plan.near, state.shown, state.solution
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
