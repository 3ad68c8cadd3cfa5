"""The frames of Jackaroo's room protocol."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from parlour_protocol.jackaroo import AnyAction, JackarooOptions, JackarooView
from parlour_protocol.wire import Exact, Wire

RoomCode = Literal[
    "INVALID_JSON",
    "VALIDATION_ERROR",
    "INTERNAL_ERROR",
    "NOT_YOUR_TURN",
    "INVALID_CARD",
    "INVALID_MARBLE",
    "INVALID_MOVE",
    "ROOM_FULL",
    "ROOM_NOT_FOUND",
    "GAME_NOT_STARTED",
    "NOT_IN_ROOM",
    "SESSION_EXPIRED",
    "RATE_LIMITED",
    "UNAVAILABLE",
]


class FromClient(Wire):
    model_config = ConfigDict(extra="ignore")


class CreateRoom(JackarooOptions):
    type: Literal["CREATE_ROOM"]
    player_count: Annotated[Literal[2, 4], Exact]


class JoinRoom(FromClient):
    type: Literal["JOIN_ROOM"]
    room_code: str


class Reconnect(FromClient):
    type: Literal["RECONNECT"]
    session_token: str


class GameAction(FromClient):
    type: Literal["GAME_ACTION"]
    action: Annotated[AnyAction, Field(discriminator="type")]


class LeaveRoom(FromClient):
    type: Literal["LEAVE_ROOM"]


class ExitAutoMode(FromClient):
    type: Literal["EXIT_AUTO_MODE"]


class RoomPing(FromClient):
    type: Literal["PING"]


ClientFrame = Annotated[
    CreateRoom | JoinRoom | Reconnect | GameAction | LeaveRoom | ExitAutoMode | RoomPing,
    Field(discriminator="type"),
]


class RoomCreated(Wire):
    type: Literal["ROOM_CREATED"] = "ROOM_CREATED"
    room_code: str
    player_index: int
    session_token: str


class RoomPlayer(Wire):
    index: int
    connected: bool


class RoomJoined(Wire):
    type: Literal["ROOM_JOINED"] = "ROOM_JOINED"
    room_code: str
    player_index: int
    players: list[RoomPlayer]
    session_token: str


class PlayerMoved(Wire):
    type: Literal["PLAYER_JOINED", "PLAYER_LEFT"]
    player_index: int


class StateShown(Wire):
    type: Literal["GAME_STARTED", "STATE_UPDATE"]
    state: JackarooView

    @staticmethod
    def around(kind: Literal[b"GAME_STARTED", b"STATE_UPDATE"], state: bytes) -> bytes:
        """The frame for a state that is JSON text already."""
        return b'{"type":"%b","state":%b}' % (kind, state)


class AutoModeChanged(Wire):
    type: Literal["AUTO_MODE_CHANGED"] = "AUTO_MODE_CHANGED"
    player_index: int
    is_auto_mode: bool


class TimerUpdate(Wire):
    type: Literal["TIMER_UPDATE"] = "TIMER_UPDATE"
    time_remaining: int
    current_player_index: int


class RoomError(Wire):
    type: Literal["ERROR"] = "ERROR"
    code: RoomCode
    message: str


ServerFrame = RoomCreated | RoomJoined | PlayerMoved | StateShown | AutoModeChanged | TimerUpdate | RoomError
