"""What a client sends on `/api/v1/ws`, and what it is sent."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, StringConstraints
from pydantic_core import to_json

from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import GameEvent
from parlour_protocol.wire import Key, Omittable, Version, Wire

SnapshotT = TypeVar("SnapshotT")

Ref = Annotated[str, StringConstraints(max_length=200)]


class Hello(Wire):
    type: Literal["HELLO"]
    token: str
    ref: Ref | None = None


class Ping(Wire):
    type: Literal["PING"]
    ref: Ref | None = None


class CreateGame(Wire):
    type: Literal["CREATE"]
    ref: Ref | None = None
    kind: str
    options: dict[str, Any] = Field(default_factory=dict)
    key: Key | None = None


class AboutGame(Wire):
    ref: Ref | None = None
    kind: str
    id: str


class SendCommand(AboutGame):
    type: Literal["COMMAND"]
    command: dict[str, Any]
    key: Key | None = None
    expected_version: Version | None = None


class Subscribe(AboutGame):
    """`patches` asks for updates as patches, and `after` for the events since that version."""

    type: Literal["SUBSCRIBE"]
    patches: bool = False
    after: Version | None = None


class Unsubscribe(AboutGame):
    type: Literal["UNSUBSCRIBE"]


ClientMessage = Annotated[
    Hello | Ping | CreateGame | SendCommand | Subscribe | Unsubscribe, Field(discriminator="type")
]


class Welcome(Wire):
    type: Literal["WELCOME"]
    player_id: str


class Pong(Wire):
    type: Literal["PONG"]


class ResultFrame(Wire, Generic[SnapshotT]):
    """The answer to the message with this `ref`. After UNSUBSCRIBE the snapshot is null.

    `events` answers a SUBSCRIBE with `after`, and leads from that version to the snapshot.
    """

    type: Literal["RESULT"]
    ref: str | None
    snapshot: SnapshotT | None
    events: Omittable[list[GameEvent]] = None


class UpdateFrame(Wire, Generic[SnapshotT]):
    """A subscribed game has changed. Updates list every event once, in order."""

    type: Literal["UPDATE"]
    snapshot: SnapshotT
    events: list[GameEvent]


class PatchOperation(Wire):
    """One operation of a JSON Patch (RFC 6902). `remove` has no value."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = None


class PatchFrame(Wire):
    """An update for a subscriber who asked for patches. It changes their snapshot of version `from`."""

    type: Literal["UPDATE"]
    kind: str
    id: str
    from_: int = Field(alias="from")
    version: int
    patch: list[PatchOperation]
    events: list[GameEvent]


class ErrorFrame(Wire):
    """The socket stays open. With the `ref` of an earlier SUBSCRIBE, it ends that subscription."""

    type: Literal["ERROR"]
    ref: str | None
    code: Code
    message: str


# Snapshots and events arrive from the services as JSON text, and are passed on without being parsed.

PONG = b'{"type":"PONG"}'


def welcome(player_id: str) -> bytes:
    return to_json({"type": "WELCOME", "playerId": player_id})


def result(ref: str | None, snapshot: bytes = b"null") -> bytes:
    return b'{"type":"RESULT","ref":%b,"snapshot":%b}' % (to_json(ref), snapshot)


def resumed(ref: str | None, snapshot: bytes, events: bytes) -> bytes:
    return b'{"type":"RESULT","ref":%b,"snapshot":%b,"events":%b}' % (to_json(ref), snapshot, events)


def patched(kind: str, game: str, after: int, version: int, patch: bytes, events: bytes) -> bytes:
    fields = to_json({"type": "UPDATE", "kind": kind, "id": game, "from": after, "version": version})
    return b'%b,"patch":%b,"events":%b}' % (fields[:-1], patch, events)


def update(snapshot: bytes, events: bytes) -> bytes:
    return b'{"type":"UPDATE","snapshot":%b,"events":%b}' % (snapshot, events)


def error(ref: str | None, refusal: Refusal) -> bytes:
    return to_json({"type": "ERROR", "ref": ref, "code": refusal.code, "message": refusal.message})
