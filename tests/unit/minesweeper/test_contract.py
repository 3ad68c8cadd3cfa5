from msgspec.structs import replace

from parlour_engine.testing import GameContract
from parlour_minesweeper import grid
from parlour_minesweeper.game import Minesweeper
from parlour_minesweeper.game import events as e
from parlour_minesweeper.game.state import MINE, UNOPENED
from parlour_protocol.minesweeper import Flag, Hint, Reveal


class TestMinesweeper(GameContract):
    rules = Minesweeper()
    options = ({"level": "beginner"}, {"level": "beginner", "firstClick": "any", "coop": True})
    games = 6
    revealing = (e.CellsOpened, e.MineHit)

    def choose(self, state, seat, random):
        shut = [cell for cell, mark in enumerate(state.shown) if not mark.isdigit()]
        safe = [cell for cell in shut if state.solution[cell : cell + 1] != MINE]
        cell = random.choice(safe if random.random() < 0.95 else shut)
        row, col = divmod(cell, state.plan.cols)
        if state.shown[cell] != UNOPENED or random.random() < 0.2:
            return Flag(row=row, col=col)
        return Hint() if random.random() < 0.1 else Reveal(row=row, col=col)

    def vary_state(self, state, seat, random):
        if not state.solution or (state.status != "PLAYING" and state.plan.reveal_on_end):
            return state
        plan = state.plan
        mines = tuple(sorted(random.sample(range(plan.rows * plan.cols), plan.mines)))
        return replace(state, solution=grid.solution(plan.rows, plan.cols, mines))

    def vary_event(self, event, seat, random):
        if isinstance(event, e.MinesLaid):
            return replace(event, mines=tuple(sorted(random.sample(range(81), len(event.mines)))))
        return event
