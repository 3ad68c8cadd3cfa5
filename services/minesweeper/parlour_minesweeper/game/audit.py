"""Audits a recorded round against its seed: where its mines lie, and what each click opens."""

from collections.abc import Sequence

from msgspec.structs import replace

from parlour_engine.core.events import Event
from parlour_engine.core.match_events import SeedRenewed
from parlour_engine.core.rules import Context, Unfounded
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game import rules
from parlour_minesweeper.game.state import UNOPENED, MinesweeperState
from parlour_minesweeper.solver import no_guess


def expected(state: MinesweeperState, ahead: Sequence[Event], context: Context) -> Sequence[Event]:
    match ahead:
        case [SeedRenewed() as renewed, e.RoundRestarted() as restarted, *_]:
            return [renewed, restarted, *rules.begin_round(state, replace(context, seed=renewed.seed))]
        case [SeedRenewed() | e.RoundRestarted(), *_]:
            raise Unfounded("a new seed and a restart come only together")
        case [e.MinesLaid(no_guess=int(number)), *_] if number != no_guess.GENERATOR:
            raise Unfounded(f"this version of Parlour does not know no-guess generator {number}")
        case [e.MinesLaid(start=int(start)), e.CellsOpened(seat=seat), *_] if _awaits_mines(state):
            return _click(state, seat, start, context)
        case [e.MinesLaid(), *_]:
            raise Unfounded("mines are laid once a round, at its start or for its first click")
        case [e.CellsOpened() | e.MineHit() as click, *_]:
            if not state.solution:
                raise Unfounded("no mines have been laid")
            return _click(state, click.seat, click.cell, context)
        case [e.FieldCleared(), *_]:
            raise Unfounded("no click has just opened the last safe cell")
    return ()


def _awaits_mines(state: MinesweeperState) -> bool:
    return not state.solution and state.plan.first_click != "any"


def _click(state: MinesweeperState, seat: int, cell: int, context: Context) -> Sequence[Event]:
    if state.status != "PLAYING":
        raise Unfounded("the round is over")
    if not 0 <= cell < len(state.shown):
        raise Unfounded(f"cell {cell} is off the board")
    if state.shown[cell] == UNOPENED:
        return rules.reveal(state, seat, cell, context)
    if chorded := rules.chord(state, seat, cell, context.now):
        return chorded
    raise Unfounded(f"a click on cell {cell} opens nothing")
