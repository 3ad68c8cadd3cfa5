"""What all games share on the wire: snapshots, listings, and the options and commands of a table."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, StringConstraints

from parlour_protocol.wire import Timestamp, Wire

ViewT = TypeVar("ViewT")
CommandT = TypeVar("CommandT")

Status = Literal["waiting", "playing", "finished"]


class Options(Wire):
    allow_spectators: bool = False


class Command(Wire):
    """Every command has a literal `type`."""


class SeatView(Wire):
    seat: int
    name: str
    bot: bool
    connected: bool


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
    name: Annotated[str, StringConstraints(strip_whitespace=True)] | None = Field(default=None)


class Guest(Wire):
    player_id: str
    name: str
    token: str


class ErrorBody(Wire):
    error: str
    code: str
