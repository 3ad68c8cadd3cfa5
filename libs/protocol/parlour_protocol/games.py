"""What all games share on the wire: snapshots, listings, options and seat commands."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, StringConstraints

from parlour_protocol.log import FeedLine
from parlour_protocol.wire import Omittable, Timestamp, Wire

ViewT = TypeVar("ViewT")
CommandT = TypeVar("CommandT")

Status = Literal["waiting", "playing", "finished"]


class Options(Wire):
    public: bool = False
    allow_spectators: bool = False


class TableOptions(Options):
    """The options of a game with turns. A `turnSeconds` of 0 means no clock."""

    allow_spectators: bool = True
    turn_seconds: Annotated[int, Field(ge=0, le=86_400)] = 30
    bot_delay_ms: Annotated[int, Field(ge=0, le=600_000)] = 900


class Command(Wire):
    """Every command has a literal `type`."""


class Join(Command):
    """Takes the lowest free seat. `entropy` is mixed into the game's randomness."""

    type: Literal["JOIN"] = "JOIN"
    entropy: Omittable[Annotated[str, StringConstraints(max_length=256)]] = None


class Leave(Command):
    """Frees the seat, or hands it to a bot for good once play has begun."""

    type: Literal["LEAVE"] = "LEAVE"


class AddBot(Command):
    type: Literal["ADD_BOT"] = "ADD_BOT"


class Resign(Command):
    type: Literal["RESIGN"] = "RESIGN"


class Rematch(Command):
    """Opens a new game with the same options, which this game's `next` then names."""

    type: Literal["REMATCH"] = "REMATCH"


class Chat(Command):
    type: Literal["CHAT"] = "CHAT"
    text: Annotated[str, StringConstraints(pattern=r"\S")]


class Resume(Command):
    """Takes a seat back from the bot that stood in. Making a move does so too."""

    type: Literal["RESUME"] = "RESUME"


class Ready(Command):
    type: Literal["READY"] = "READY"


class Start(Command):
    type: Literal["START"] = "START"


SeatCommand = Join | Leave | AddBot | Resign | Rematch | Chat | Resume


class SeatView(Wire):
    """`auto` says that a bot is standing in for the person, until they act again."""

    seat: int
    name: str
    bot: bool
    connected: bool
    auto: bool


class Result(Wire):
    winners: list[int]
    reason: str


class Fairness(Wire):
    seed_hash: str
    seed: str | None


class Snapshot(Wire, Generic[ViewT, CommandT]):
    """A game as one caller may see it. `seats` lists the seats that are taken."""

    kind: str
    id: str
    version: int
    status: Status
    seat: int | None
    seats: list[SeatView]
    deadline: Timestamp | None
    view: ViewT
    legal: list[CommandT]
    result: Result | None
    fairness: Fairness
    next: str | None
    created_at: Timestamp
    last_activity_at: Timestamp


class GameEvent(Wire):
    """`data` is cut down to what the caller may know. `last` marks a command's final event."""

    version: int
    type: str
    schema_: int = Field(alias="schema")
    at: Timestamp
    last: bool
    data: dict[str, Any]


class GameEvents(Wire):
    """Events are whole, as in the feed, once their round's seed is public. `version` is the game's latest."""

    events: list[GameEvent | FeedLine]
    version: int
    more: bool


class ListedGame(Wire):
    kind: str
    id: str
    version: int
    status: Status
    seats: list[SeatView]
    options: dict[str, Any]
    created_at: Timestamp
    last_activity_at: Timestamp


class GameList(Wire):
    """Newest first. Pass `nextCursor` back as `cursor` for the next page."""

    games: list[ListedGame]
    next_cursor: str | None


class GuestRequest(Wire):
    name: Annotated[str, StringConstraints(strip_whitespace=True)] | None = None


class Guest(Wire):
    player_id: str
    name: str
    token: str


class ErrorBody(Wire):
    error: str
    code: str
