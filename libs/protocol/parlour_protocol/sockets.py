"""What a client sends on `/api/v1/ws`, and what it is sent."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, StringConstraints
from pydantic_core import to_json

from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import GameEvent
from parlour_protocol.wire import Key, Version, Wire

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
    type: Literal["SUBSCRIBE"]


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
    """The answer to the message with this `ref`. After UNSUBSCRIBE the snapshot is null."""

    type: Literal["RESULT"]
    ref: str | None
    snapshot: SnapshotT | None


class UpdateFrame(Wire, Generic[SnapshotT]):
    """A subscribed game has changed. Updates list every event once, in order."""

    type: Literal["UPDATE"]
    snapshot: SnapshotT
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


def update(snapshot: bytes, events: bytes) -> bytes:
    return b'{"type":"UPDATE","snapshot":%b,"events":%b}' % (snapshot, events)


def error(ref: str | None, refusal: Refusal) -> bytes:
    return to_json({"type": "ERROR", "ref": ref, "code": refusal.code, "message": refusal.message})
