"""What all games share on the wire: snapshots, listings, options and seat commands."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, StringConstraints

from parlour_protocol.log import FeedLine
from parlour_protocol.wire import Omittable, Timestamp, Wire

ViewT = TypeVar("ViewT")
CommandT = TypeVar("CommandT")

Status = Literal["waiting", "playing", "finished"]
SeatNumber = Annotated[int, Field(ge=0)]
Exit = Literal["frees", "bot", "concedes", "nothing"]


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
    """Takes `seat`, or else the seat that is held for you, or the lowest free one.

    Before play, a seated player moves to `seat`. `entropy` is mixed into the game's randomness.
    """

    type: Literal["JOIN"] = "JOIN"
    entropy: Omittable[Annotated[str, StringConstraints(max_length=256)]] = None
    seat: Omittable[SeatNumber] = None


class Leave(Command):
    """Frees the seat, even one that is only held for you. In play, hands it to a bot for good."""

    type: Literal["LEAVE"] = "LEAVE"


class AddBot(Command):
    type: Literal["ADD_BOT"] = "ADD_BOT"
    seat: Omittable[SeatNumber] = None


class Kick(Command):
    """The host frees a seat before play. A person who sat in it cannot join this game again."""

    type: Literal["KICK"] = "KICK"
    seat: SeatNumber


class Resign(Command):
    type: Literal["RESIGN"] = "RESIGN"


class Rematch(Command):
    """Takes your seat again in a new game with the same options, which this game's `next` then names."""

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


# Not Kick, as a game may have its own command of that type. The engine adds it to the games that have none.
SeatCommand = Join | Leave | AddBot | Resign | Rematch | Chat | Resume


class SeatView(Wire):
    """`auto` says that a bot is standing in for the person, until they act again.

    In a snapshot, `replaces` names the person who left this seat to a bot.
    """

    seat: int
    name: str
    bot: bool
    connected: bool
    auto: bool
    replaces: Omittable[str] = None


class HeldSeat(Wire):
    seat: int
    name: str


class Lobby(Wire):
    """A game before play. `teams` and `ready` list seats.

    For a caller with no seat, `yourSeat` is the one held for them, and `removed` says that they were kicked.
    `startsAt` is when a quick match will start without its host's word.
    """

    host: int
    least: int
    most: int
    starts: Literal["full", "host", "open"]
    options: dict[str, Any]
    teams: list[list[int]]
    ready: list[int]
    held: list[HeldSeat]
    your_seat: int | None
    removed: bool
    quick_match: bool
    starts_at: Timestamp | None


class Exits(Wire):
    """What each command would do now: free your seat, give it to a bot, concede the game, or nothing."""

    leave: Exit
    resign: Exit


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
    lobby: Omittable[Lobby] = None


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
    """The last two fields are in listings of your own games.

    `yourTurn` says that you must move, get ready or start it. `untouched` marks a solo game with no move yet.
    """

    kind: str
    id: str
    version: int
    status: Status
    seats: list[SeatView]
    options: dict[str, Any]
    created_at: Timestamp
    last_activity_at: Timestamp
    your_turn: Omittable[bool] = None
    untouched: Omittable[bool] = None


class GameList(Wire):
    """Newest first. Pass `nextCursor` back as `cursor` for the next page."""

    games: list[ListedGame]
    next_cursor: str | None


class MyGames(Wire):
    """Those that wait for you come first, and the untouched last. `missing` names services that are down."""

    games: list[ListedGame]
    missing: Omittable[list[str]] = None


class GuestRequest(Wire):
    name: Annotated[str, StringConstraints(strip_whitespace=True)] | None = None


class Guest(Wire):
    player_id: str
    name: str
    token: str


class ErrorBody(Wire):
    error: str
    code: str
