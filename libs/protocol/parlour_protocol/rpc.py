"""The messages between gateways and services, sent over NATS in MessagePack.

Clients' JSON travels inside as bytes. Times are epoch milliseconds on Postgres's clock.

Two neighbouring versions run side by side, so these rules hold:

- An operation's class name is its tag, and fields go by name. Neither changes: see `field(name=...)`.
- A receiver ignores a field that it does not know. A new field needs a default, and must be safe to ignore.
- A new operation is a `Call`, which any replica can refuse. An unknown tag costs format 1 its whole batch.
"""

from collections.abc import Sequence
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct, field

from parlour_protocol.errors import Code, Refusal

M = TypeVar("M")

# No player has this id.
ANY_SPECTATOR = ""


class Message(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Player(Message, frozen=True):
    """A player. `grace_ms` and `forfeits` apply to any seat that this request takes."""

    id: str
    name: str
    # How long the seat is kept after its last socket drops; None keeps it for good.
    grace_ms: int | None = None
    # In a game of two, whoever gives up a seat loses, and no bot takes over.
    forfeits: bool = False
    # When they changed their name to this one. Their older tokens still carry the older names.
    named_at: int = 0


class IdempotencyKey(Message, frozen=True):
    """Makes a command take effect once. `fingerprint` is a hash of the request, to detect a reused key."""

    value: str = field(name="key")
    fingerprint: str


class Operation(Message, frozen=True, tag_field="op", tag=True):
    pass


class Create(Operation, frozen=True):
    """Answered with a snapshot. With `quick_match`, an open public game with these options is joined."""

    player: Player
    key: IdempotencyKey = field(name="claim")
    options: bytes
    quick_match: bool = field(name="match", default=False)


class Act(Operation, frozen=True):
    """Answered with a snapshot."""

    game: str
    player: Player
    key: IdempotencyKey = field(name="claim")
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
    """Answered with the Updates that follow a command's end. A long way behind, it takes several calls.

    For `ANY_SPECTATOR`, they have no seat's view, and serve everyone who has no seat.
    """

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
    """Answered with IndexedStreams. It is repeated until that counts no more streams."""


class Call(Operation, frozen=True):
    """An operation named by text: one that a single service has, or one that is newer than format 1."""

    name: str
    stream: str
    body: bytes = b""
    player: Player | None = None
    key: IdempotencyKey | None = field(name="claim", default=None)
    # What was in the route's path and query.
    params: dict[str, Any] = field(name="about", default_factory=dict)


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
    # The client's address, if the request counts against its quotas.
    address: str | None = None


class Reply(Message, frozen=True):
    """`version` is that of a snapshot in the body. For a refusal, `body` is the message.

    `code` is always one that format 1 knows. A later code goes in `newer_code`, with its fallback in `code`.
    """

    id: int
    body: bytes
    version: int = 0
    code: Code | None = None
    newer_code: str | None = None
    retry_after: int | None = None

    @classmethod
    def refusing(cls, request_id: int, refusal: Refusal) -> Self:
        code, message = refusal.code, refusal.message.encode()
        if code.fallback:
            return cls(
                request_id,
                message,
                code=Code(code.fallback),
                newer_code=code.value,
                retry_after=refusal.retry_after,
            )
        return cls(request_id, message, code=code, retry_after=refusal.retry_after)

    @property
    def error(self) -> Code | None:
        """The most exact code that this version knows."""
        return Code.__members__.get(self.newer_code, self.code) if self.newer_code else self.code


class Unreadable(Message, frozen=True):
    """A request or a reply of which this version can read only the id. With no id either, that is 0."""

    id: int = 0


class Heartbeat(Message, frozen=True):
    """A replica's answer to a gateway's heartbeat. It is `ready` while it reaches Postgres."""

    replica: str
    now: int
    ready: bool


class ViewerUpdate(Message, frozen=True):
    """A change as one viewer may see it, in JSON."""

    snapshot: bytes
    events: bytes


class Update(Message, frozen=True):
    """The change from version `after` to `version`, addressed to players and never to seats.

    Whoever is not in `players` is a spectator. One whose entry is None must send CatchUp. `gateways`
    says where each seated person is on record as connected, in the games that keep such a record.
    `at` is the time of `version`, which tells it from the same number in a history that a restore has lost.
    """

    after: int
    version: int
    at: int
    players: dict[str, ViewerUpdate | None]
    spectators: ViewerUpdate | None = None
    gateways: dict[str, tuple[str, ...]] = {}


class FeedPage(Message, frozen=True):
    """`lines` is NDJSON. The log has been searched up to `reached`, and ends at `end`."""

    lines: bytes
    count: int
    reached: int
    end: int


class IndexedStreams(Message, frozen=True):
    """How many imported streams have just been given their rows in the index."""

    count: int
    unreadable: list[str]


def name_of(operation: AnyOperation) -> str:
    """Picks the operation's handler, and labels it in metrics and logs."""
    return operation.name if isinstance(operation, Call) else type(operation).__name__


_BATCH = msgspec.msgpack.Decoder(list[msgspec.Raw])
_REQUESTS = msgspec.msgpack.Decoder(list[Request])
_REPLIES = msgspec.msgpack.Decoder(list[Reply])


def read_requests(batch: bytes) -> Sequence[Request | Unreadable]:
    try:
        return _REQUESTS.decode(batch)
    except msgspec.ValidationError:
        return [_read_one(message, Request) for message in _BATCH.decode(batch)]


def read_replies(batch: bytes) -> Sequence[Reply | Unreadable]:
    try:
        return _REPLIES.decode(batch)
    except msgspec.ValidationError:
        return [_read_one(message, Reply) for message in _BATCH.decode(batch)]


def _read_one(message: msgspec.Raw, kind: type[M]) -> M | Unreadable:
    """A message by itself, so that an unknown one harms no other in its batch."""
    try:
        return msgspec.msgpack.decode(message, type=kind)
    except msgspec.ValidationError:
        return _unreadable(message)


def _unreadable(message: msgspec.Raw) -> Unreadable:
    try:
        return msgspec.msgpack.decode(message, type=Unreadable)
    except msgspec.ValidationError:
        return Unreadable()
