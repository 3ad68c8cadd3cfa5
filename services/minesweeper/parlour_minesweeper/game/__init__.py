"""Minesweeper as pure functions."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pydantic import TypeAdapter

from parlour_engine.core.events import Data, Event
from parlour_engine.core.rules import Context, Ending, Rules, Scene, ViewParts
from parlour_engine.core.seats import SOLO, Seating
from parlour_minesweeper.game import bot, recovery, rules, state, views
from parlour_minesweeper.game.state import MinesweeperState
from parlour_protocol.games import Command
from parlour_protocol.minesweeper import MinesweeperCommand, MinesweeperOptions, MinesweeperView, Restart

_COOP = Seating(1, 8, starts="open")
_LEGAL = (Restart(),)


class Minesweeper(Rules[MinesweeperState, MinesweeperOptions]):
    kind = "minesweeper"
    state_type = MinesweeperState
    options_type = MinesweeperOptions
    commands: TypeAdapter[Any] = TypeAdapter(MinesweeperCommand)
    events = tuple(views.PUBLIC_FIELDS)
    plays_on = True
    revision = 2
    view_parts = ViewParts[MinesweeperState](lambda state, _scene: views.shared(state))

    def seating(self, options: MinesweeperOptions) -> Seating:
        return _COOP if options.coop else SOLO

    def initial(self, options: MinesweeperOptions) -> MinesweeperState:
        return state.initial(options)

    def start(self, state: MinesweeperState, seats: int, context: Context) -> Sequence[Event]:
        return rules.begin_round(state, context)

    def decide(self, state: MinesweeperState, seat: int, command: Any, context: Context) -> Sequence[Event]:
        return rules.decide(state, seat, command, context)

    recover = staticmethod(recovery.recover)
    evolve = staticmethod(state.evolve)

    def ending(self, state: MinesweeperState) -> Ending | None:
        if state.status == "PLAYING":
            return None
        return Ending(state.sweepers, "cleared") if state.status == "WON" else Ending((), "mine")

    def view(self, state: MinesweeperState, seat: int | None, scene: Scene) -> MinesweeperView:
        return views.view(state)

    def show(self, event: Event, seat: int | None) -> Data:
        return views.show(event)

    def legal(self, state: MinesweeperState, seat: int) -> Sequence[Command]:
        return _LEGAL

    def bot(self, view: MinesweeperView, seat: int, legal: Sequence[Command], random: Random) -> Command:
        return bot.follow_hints(view)

    def is_untouched(self, state: MinesweeperState) -> bool:
        return state.clicks == 0

    def discloses_seed(self, state: MinesweeperState) -> bool:
        return state.plan.reveal_on_end
