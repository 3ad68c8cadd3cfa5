"""The smallest game with turns: two players add 1 to 3 to a total, and whoever reaches the goal wins."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, TypeAdapter

from parlour_engine.core.events import Event, pick
from parlour_engine.core.rules import Ending, Rules, Wait
from parlour_engine.core.seats import Seating
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Command, SeatCommand, TableOptions
from parlour_protocol.wire import Wire


class RaceOptions(TableOptions):
    goal: int = 1000
    turn_seconds: int = 0


class Add(Command):
    """Adding 0 changes nothing."""

    type: Literal["ADD"] = "ADD"
    amount: Annotated[int, Field(ge=0, le=3)] = 1


class RaceView(Wire):
    total: int
    turn: int


class RaceBegan(Event, frozen=True):
    pass


class Added(Event, frozen=True):
    schema = 2
    amount: int


class Track(Struct, frozen=True):
    goal: int
    total: int = 0
    turn: int = 0
    since: int = 0


class Race(Rules[Track, RaceOptions]):
    kind = "race"
    state_type = Track
    options_type = RaceOptions
    commands = TypeAdapter(Annotated[Add | SeatCommand, Field(discriminator="type")])
    events = (RaceBegan, Added)
    upcasters = {("Added", 1): lambda data: {"amount": len(data["tally"])}}  # noqa: RUF012

    def seating(self, options):
        return Seating(2, 2)

    def initial(self, options):
        return Track(options.goal)

    def start(self, state, seats, context):
        return [RaceBegan()]

    def decide(self, state, seat, command, context):
        if not command.amount:
            return []
        if seat != state.turn:
            raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
        return [Added(command.amount)]

    def evolve(self, state, event, at):
        if isinstance(event, Added):
            state = replace(state, total=state.total + event.amount, turn=1 - state.turn)
        return replace(state, since=at)

    def ending(self, state):
        return Ending((1 - state.turn,), "goal") if state.total >= state.goal else None

    def view(self, state, seat, scene):
        return RaceView(total=state.total, turn=state.turn)

    def show(self, event, seat):
        return pick(event, "amount") if isinstance(event, Added) else {}

    def legal(self, state, seat):
        return [Add(amount=amount) for amount in (1, 2, 3)] if seat == state.turn else []

    def waits(self, state):
        return [Wait(state.turn, state.since)]


async def begin(replica, moves=0, **options):
    """The id of a new race between ann and bob, after some moves of 1 each."""
    game = (await replica.create("ann", **options))["id"]
    await replica.act(game, "bob", "JOIN")
    for move in range(moves):
        await replica.act(game, ("ann", "bob")[move % 2], "ADD")
    return game
