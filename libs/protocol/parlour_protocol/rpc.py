"""What gateways and services say to each other over NATS, in MessagePack.

Clients' JSON travels inside as bytes. Times are epoch milliseconds on Postgres's clock. Fields go by
name, so that one with a default can be added while two versions run side by side.
"""

from typing import Any

from msgspec import Struct

from parlour_protocol.errors import Code


class Message(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Player(Message, frozen=True):
    """The last two fields are the terms on which this player takes a seat."""

    id: str
    name: str
    # How long the seat is kept after its last socket drops; None keeps it for good.
    grace_ms: int | None = None
    # In a game of two, whoever gives up a seat loses, and no bot takes over.
    forfeits: bool = False


class Claim(Message, frozen=True):
    """Makes a command take effect once: `key` names it, and `fingerprint` tells a repeat from a misuse."""

    key: str
    fingerprint: str


class Operation(Message, frozen=True, tag_field="op", tag=True):
    pass


class Create(Operation, frozen=True):
    """Answered with a snapshot. With `match`, an open public game with these options is joined instead."""

    player: Player
    claim: Claim
    options: bytes
    match: bool = False


class Act(Operation, frozen=True):
    """Answered with a snapshot."""

    game: str
    player: Player
    claim: Claim
    command: bytes
    expected_version: int | None = None


class Read(Operation, frozen=True):
    """Answered with a snapshot."""

    game: str
    player: str | None
    version: int | None = None


class ReadEvents(Operation, frozen=True):
    game: str
    player: str | None
    after: int
    limit: int


class ListGames(Operation, frozen=True):
    """A player's games, or the public ones."""

    player: str | None
    status: str | None
    before: int | None
    limit: int


class Watch(Operation, frozen=True):
    """A socket of this player's has opened or closed on a gateway.

    Answered with an Update that has the present snapshot and no events. With `announce`, the others
    are told of the player's return even if the old socket was never seen to drop.
    """

    game: str
    player: str
    gateway: str
    present: bool = True
    announce: bool = False


class CatchUp(Operation, frozen=True):
    """Answered with the Updates that follow a version. A long way behind, it takes several calls."""

    game: str
    player: str
    after: int


class ReadVersions(Operation, frozen=True):
    """Answered with a map from id to the latest version and its time."""

    games: list[str]


class ReadFeed(Operation, frozen=True):
    """Answered with a FeedPage."""

    after: int
    limit: int
    through: int | None = None
    stream: str | None = None
    types: list[str] | None = None
    since: int | None = None
    until: int | None = None


class ImportLines(Operation, frozen=True):
    """Whole commands, as NDJSON, that follow position `after`. Answered with how many lines were new."""

    lines: bytes
    first_line: int
    after: int


class FinishImport(Operation, frozen=True):
    """Answered with Enlisted. It is repeated until that counts no more streams."""


class Call(Operation, frozen=True):
    """An operation that one service alone has."""

    name: str
    stream: str
    body: bytes = b""
    player: Player | None = None
    claim: Claim | None = None
    # What was in the route's path and query.
    about: dict[str, Any] = {}


AnyOperation = (
    Create
    | Act
    | Read
    | ReadEvents
    | ListGames
    | Watch
    | CatchUp
    | ReadVersions
    | ReadFeed
    | ImportLines
    | FinishImport
    | Call
)


class Request(Message, frozen=True):
    """After `expires` nothing may be stored for it, as the gateway has stopped waiting."""

    id: int
    expires: int
    operation: AnyOperation
    # The request id, for the logs.
    trace: str | None = None


class Reply(Message, frozen=True):
    """On failure `code` is set and `body` is the message. `version` is that of a snapshot in the body."""

    id: int
    body: bytes
    version: int = 0
    code: Code | None = None


class Beat(Message, frozen=True):
    """A replica's answer to a gateway's beat. It is `ready` while it reaches Postgres."""

    replica: str
    now: int
    ready: bool


class Sight(Message, frozen=True):
    """A change as one viewer may see it, in JSON."""

    snapshot: bytes
    events: bytes


class Update(Message, frozen=True):
    """The change from version `after` to `version`, addressed to players and never to seats.

    Whoever is not in `players` is a spectator. One whose sight is None must ask for it. `gateways`
    says where each seated person is on record as connected, in the games that keep such a record.
    `at` is the time of `version`, which tells it from the same number in a history that a restore has lost.
    """

    after: int
    version: int
    at: int
    players: dict[str, Sight | None]
    spectators: Sight | None = None
    gateways: dict[str, tuple[str, ...]] = {}


class FeedPage(Message, frozen=True):
    """`lines` is NDJSON. The log has been searched up to `reached`, and ends at `end`."""

    lines: bytes
    count: int
    reached: int
    end: int


class Enlisted(Message, frozen=True):
    count: int
    unreadable: list[str]
