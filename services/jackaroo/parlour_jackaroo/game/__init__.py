"""Jackaroo as pure functions."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pydantic import TypeAdapter

from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Ending, Rules, Script, Wait
from parlour_engine.core.seats import Seating
from parlour_jackaroo.game import actions, bot, play, recovery, turns, views
from parlour_jackaroo.game.events import GameWon, PlayerResigned
from parlour_jackaroo.game.rulesets import RULESETS
from parlour_jackaroo.game.state import JackarooState, evolve, initial
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Command
from parlour_protocol.jackaroo import Burn, JackarooCommand, JackarooOptions, Play

# How long a move made step by step is left on show, unless its player ends the turn first.
RESOLVE_MS = 2_000


class Jackaroo(Rules[JackarooState, JackarooOptions]):
    kind = "jackaroo"
    state_type = JackarooState
    options_type = JackarooOptions
    commands: TypeAdapter[Any] = TypeAdapter(JackarooCommand)
    events = tuple(views.PUBLIC_FIELDS)

    recover = staticmethod(recovery.recover)
    evolve = staticmethod(evolve)
    initial = staticmethod(initial)
    legal = staticmethod(turns.legal)
    show = staticmethod(views.show)
    view = staticmethod(views.view)
    view_parts = views.PARTS

    def seating(self, options: JackarooOptions) -> Seating:
        seats = options.player_count
        has_partners = seats == 4 and RULESETS[options.ruleset].has_partners
        return Seating(seats, seats, teams=((0, 2), (1, 3)) if has_partners else ())

    def start(self, state: JackarooState, seats: int, context: Context) -> Sequence[Event]:
        return Script(state, evolve, context).run(play.begin)

    def decide(self, state: JackarooState, seat: int, command: Any, context: Context) -> Sequence[Event]:
        if seat != state.turn.seat:
            raise Refusal(Code.NOT_YOUR_TURN, f"It is {state.colors[state.turn.seat]}'s turn.")
        script = Script(state, evolve, context)
        if isinstance(command, Play | Burn):
            turns.take(script, command)
        else:
            actions.take(script, command)
        return script.events

    def ending(self, state: JackarooState) -> Ending | None:
        return state.ending

    def waits(self, state: JackarooState) -> Sequence[Wait]:
        turn = state.turn
        return () if turn.phase in ("RESOLVING_MOVE", "GAME_OVER") else (Wait(turn.seat, turn.started_at),)

    def bot(self, view: Any, seat: int, legal: Sequence[Any], random: Random) -> Command:
        return bot.choose(view, seat, legal, random)

    def timer(self, state: JackarooState) -> int | None:
        turn = state.turn
        return (
            turn.played_at + RESOLVE_MS
            if turn.phase == "RESOLVING_MOVE" and turn.played_at is not None
            else None
        )

    def on_timer(self, state: JackarooState, context: Context) -> Sequence[Event]:
        return Script(state, evolve, context).run(play.resolve)

    def resign(self, state: JackarooState, seat: int, context: Context) -> Sequence[Event] | None:
        if len(state.hands) > 2:
            return None
        return [PlayerResigned(seat), GameWon((state.seat_after(seat),), "resigned")]
