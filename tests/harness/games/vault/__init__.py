"""A game with secrets, options of several types, many legal moves, a free-form command and a drawing."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, TypeAdapter

from parlour_engine.core.events import Event, pick
from parlour_engine.core.rules import Ending, Rules, Wait
from parlour_engine.core.seats import Seating
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Command, Join, Ready, Start, TableOptions
from parlour_protocol.wire import Wire


class VaultOptions(TableOptions):
    size: Annotated[int, Field(ge=2, le=20, description="Boxes along each wall.")] = 11
    starts: Literal["full", "host", "open"] = "host"
    password: str = "sesame"
    clues: bool = True
    turn_seconds: int = 0


class Drill(Command):
    type: Literal["DRILL"] = "DRILL"
    row: Annotated[int, Field(ge=0, lt=20)]
    col: Annotated[int, Field(ge=0, lt=20)]


class Whisper(Command):
    """The password opens the vault at once."""

    type: Literal["WHISPER"] = "WHISPER"
    word: Annotated[str, Field(max_length=80)]


class VaultView(Wire):
    boxes: list[list[str | None]]
    clue: dict[str, int] | None
    whispers: list[str]


class Locked(Event, frozen=True):
    box: int


class Drilled(Event, frozen=True):
    seat: int
    row: int
    col: int


class Whispered(Event, frozen=True):
    seat: int
    word: str


class Room(Struct, frozen=True):
    size: int
    password: str
    clues: bool
    box: int | None = None
    drilled: tuple[int, ...] = ()
    whispers: tuple[str, ...] = ()
    winner: int | None = None
    since: int = 0


class Vault(Rules[Room, VaultOptions]):
    """Drill the box that holds the gold, or whisper the password."""

    kind = "vault"
    state_type = Room
    options_type = VaultOptions
    commands = TypeAdapter(Annotated[Drill | Whisper | Join | Ready | Start, Field(discriminator="type")])
    events = (Locked, Drilled, Whispered)

    def seating(self, options):
        return Seating(1, 2, options.starts)

    def initial(self, options):
        return Room(options.size, options.password, options.clues)

    def start(self, state, seats, context):
        return [Locked(context.chance("box").below(state.size**2))]

    def decide(self, state, seat, command, context):
        if isinstance(command, Whisper):
            if command.word in state.whispers:
                raise Refusal(Code.INVALID_MOVE, f"{command.word} has been tried.")
            return [Whispered(seat, command.word)]
        if command not in self.legal(state, seat):
            raise Refusal(Code.INVALID_MOVE, "That box cannot be drilled.")
        return [Drilled(seat, command.row, command.col)]

    def evolve(self, state, event, at):
        if isinstance(event, Locked):
            return replace(state, box=event.box, since=at)
        if isinstance(event, Drilled):
            box = event.row * state.size + event.col
            state, has_won = replace(state, drilled=(*state.drilled, box)), box == state.box
        else:
            state, has_won = (
                replace(state, whispers=(*state.whispers, event.word)),
                event.word == state.password,
            )
        return replace(state, winner=event.seat if has_won else None, since=at)

    def ending(self, state):
        return None if state.winner is None else Ending((state.winner,), "opened")

    def view(self, state, seat, scene):
        """Seat 0 knows the gold's row, and seat 1 its column."""
        side, clue = range(state.size), None
        if state.clues and seat is not None and state.box is not None:
            clue = {("row", "col")[seat]: divmod(state.box, state.size)[seat]}
        boxes = [["x" if row * state.size + col in state.drilled else None for col in side] for row in side]
        return VaultView(boxes=boxes, clue=clue, whispers=list(state.whispers))

    def show(self, event, seat):
        return {} if isinstance(event, Locked) else pick(event, *event.__struct_fields__)

    def legal(self, state, seat):
        shut = (divmod(box, state.size) for box in range(state.size**2) if box not in state.drilled)
        return [Drill(row=row, col=col) for row, col in shut]

    def recover(self, state, seat, events):
        return [Whisper(word=event.word) for event in events if isinstance(event, Whispered)]

    def waits(self, state):
        return [Wait(0, state.since)]
