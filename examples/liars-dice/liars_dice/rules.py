"""The class that the entry point names."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from parlour_engine.core.events import Data, Event
from parlour_engine.core.rules import Context, Ending, Rules, Scene, Wait
from parlour_engine.core.seats import Seating
from parlour_protocol.games import Command, Ready, SeatCommand, Start
from pydantic import Field, TypeAdapter

from liars_dice import bot, moves, views
from liars_dice.commands import Move
from liars_dice.events import BidMade, CupsLifted, DiceRolled
from liars_dice.options import DiceOptions
from liars_dice.state import State, evolve


class LiarsDice(Rules[State, DiceOptions]):
    """Bid on everyone's hidden dice, or call the last bid a lie. The last player with dice wins."""

    kind = "liars_dice"
    state_type = State
    options_type = DiceOptions
    commands = TypeAdapter(Annotated[Move | SeatCommand | Ready | Start, Field(discriminator="type")])
    events = (DiceRolled, BidMade, CupsLifted)

    def seating(self, options: DiceOptions) -> Seating:
        return Seating(2, 6, starts="host")

    def initial(self, options: DiceOptions) -> State:
        return State(options.dice_each, options.wild_ones)

    def start(self, state: State, seats: int, context: Context) -> list[Event]:
        return [moves.roll(state, [state.dice_each] * seats, context)]

    def decide(self, state: State, seat: int, command: Move, context: Context) -> list[Event]:
        return moves.decide(state, seat, command, context)

    def evolve(self, state: State, event: Event, at: int) -> State:
        return evolve(state, event, at)

    def ending(self, state: State) -> Ending | None:
        return Ending(state.seats_in_play, "last_with_dice") if len(state.seats_in_play) == 1 else None

    def view(self, state: State, seat: int | None, scene: Scene) -> views.DiceView:
        return views.view(state, seat)

    def show(self, event: Event, seat: int | None) -> Data:
        return views.show(event, seat)

    def legal(self, state: State, seat: int) -> list[Move]:
        return moves.legal(state, seat)

    def waits(self, state: State) -> list[Wait]:
        return [Wait(state.turn, since=state.turn_began_at)]

    def bot(self, view: views.DiceView, seat: int, legal: Sequence[Command], random: Random) -> Command:
        return bot.choose(view, legal, random)
