"""The property-trading game as pure functions."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pydantic import TypeAdapter

from parlour_boards.game import bot, recovery, rules, views
from parlour_boards.game.events import BoardCopied, DeckCopied, SquaresCopied
from parlour_boards.game.state import BoardsState, evolve, initial
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Ending, Rules, Scene, Script, ViewParts, Wait
from parlour_engine.core.seats import Seating
from parlour_protocol.boards.game import AnswerTrade, BoardsCommand, BoardsOptions, BoardsView
from parlour_protocol.games import Command


class Boards(Rules[BoardsState, BoardsOptions]):
    kind = "boards"
    state_type = BoardsState
    options_type = BoardsOptions
    commands: TypeAdapter[Any] = TypeAdapter(BoardsCommand)
    events = tuple(views.PUBLIC_FIELDS)
    setup_events = (BoardCopied, SquaresCopied, DeckCopied)

    recover = staticmethod(recovery.recover)
    evolve = staticmethod(evolve)
    initial = staticmethod(initial)
    legal = staticmethod(rules.legal)
    show = staticmethod(views.show)
    view_parts = ViewParts(views.shared)

    def view(self, state: BoardsState, seat: int | None, scene: Scene) -> BoardsView:
        """The specifications take this return type, which has only the fields that are sent."""
        return views.view(state, seat, scene)

    def seating(self, options: BoardsOptions) -> Seating:
        return Seating(2, options.max_players, starts="host")

    def start(self, state: BoardsState, seats: int, context: Context) -> Sequence[Event]:
        return Script(state, evolve, context).run(rules.begin, seats)

    def decide(self, state: BoardsState, seat: int, command: Any, context: Context) -> Sequence[Event]:
        return Script(state, evolve, context).run(rules.decide, seat, command)

    def resign(self, state: BoardsState, seat: int, context: Context) -> Sequence[Event]:
        return Script(state, evolve, context).run(rules.resign, seat)

    def ending(self, state: BoardsState) -> Ending | None:
        return state.ending

    def waits(self, state: BoardsState) -> Sequence[Wait]:
        answers = (
            Wait(trade.terms.to, trade.since, AnswerTrade(type="REJECT_TRADE", trade_id=trade.terms.id))
            for trade in state.trades
        )
        return (*answers, Wait(state.awaited, state.asked_at))

    def bot(self, view: Any, seat: int, legal: Sequence[Any], random: Random) -> Command:
        return bot.choose(view, seat, legal, random)
