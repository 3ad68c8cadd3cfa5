"""Translating a game's updates into the frames of Jackaroo's room protocol."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, get_args

import msgspec
from msgspec import Struct

from parlour_protocol import rooms
from parlour_protocol.errors import Code, Refusal

# Events that do not change the board or the hands. Any other calls for a new state.
_SEAT_EVENTS = frozenset(
    {
        *("PlayerJoined", "BotAdded", "SeatFreed", "SeatGivenUp", "PlayerConnected", "PlayerDropped"),
        *("BotSteppedIn", "PlayerResumed", "ChatSaid", "RematchOpened", "SeatRenamed"),
        *("PlayerKickedFromLobby", "PlayerChangedSeat", "SeatHoldEnded", "ChatRemovedByModerator"),
    }
)
_LEAVING_EVENTS = ("SeatFreed", "SeatGivenUp", "PlayerKickedFromLobby", "PlayerChangedSeat")
_OWN_CODES: dict[str, rooms.RoomCode] = {code: code for code in get_args(rooms.RoomCode)}
_RENAMED_CODES: dict[str, rooms.RoomCode] = {
    Code.GAME_NOT_FOUND: "ROOM_NOT_FOUND",
    Code.GAME_OVER: "INVALID_MOVE",
    Code.NOT_SEATED: "NOT_IN_ROOM",
    Code.FORBIDDEN: "NOT_IN_ROOM",
    # The protocol's codes are a closed set, and its clients forget their token at this one.
    Code.UNAUTHORIZED: "SESSION_EXPIRED",
    Code.BANNED: "SESSION_EXPIRED",
}


class _Seat(Struct):
    seat: int
    connected: bool
    auto: bool


class _Current(Struct, rename="camel"):
    current_player_index: int


class Room(Struct):
    """As much of a snapshot as the protocol needs."""

    id: str
    version: int
    status: str
    seat: int | None
    seats: list[_Seat]
    deadline: datetime | None
    view: msgspec.Raw
    last_activity_at: datetime = msgspec.field(name="lastActivityAt")

    @property
    def current_seat(self) -> int:
        return msgspec.json.decode(self.view, type=_Current).current_player_index

    @property
    def is_auto(self) -> bool:
        return any(seat.auto for seat in self.seats if seat.seat == self.seat)


class _Event(Struct):
    type: str
    data: dict[str, Any]


read_room = msgspec.json.Decoder(Room).decode
_read_events = msgspec.json.Decoder(list[_Event]).decode


def created(room: Room, token: str) -> bytes:
    return rooms.RoomCreated(room_code=room.id, player_index=room.seat or 0, session_token=token).to_json()


def joined(room: Room, token: str) -> bytes:
    players = [rooms.RoomPlayer(index=seat.seat, connected=seat.connected) for seat in room.seats]
    return rooms.RoomJoined(
        room_code=room.id, player_index=room.seat or 0, players=players, session_token=token
    ).to_json()


def state(room: Room, has_just_started: bool = False) -> bytes:
    return rooms.StateShown.around(b"GAME_STARTED" if has_just_started else b"STATE_UPDATE", bytes(room.view))


def auto_mode(seat: int, is_on: bool) -> bytes:
    return rooms.AutoModeChanged(player_index=seat, is_auto_mode=is_on).to_json()


def error(refusal: Refusal) -> bytes:
    code = _OWN_CODES.get(refusal.code) or _RENAMED_CODES.get(refusal.code, "VALIDATION_ERROR")
    return rooms.RoomError(code=code, message=refusal.message).to_json()


def is_kicked(before: Room, listed: bytes) -> bool:
    kicks = (event for event in _read_events(listed) if event.type == "PlayerKickedFromLobby")
    return any(event.data["seat"] == before.seat for event in kicks)


def changes(before: Room, room: Room, listed: bytes) -> Iterator[bytes]:
    """The state comes last, so that no PLAYER_LEFT follows a GAME_OVER."""
    events = _read_events(listed)
    # A seat that was dropped and is then given up has left once, not twice.
    away = {seat.seat for seat in before.seats if not seat.connected}
    for event in events:
        seat = event.data.get("seat", -1)
        if event.type in ("BotSteppedIn", "PlayerResumed"):
            yield auto_mode(seat, event.type == "BotSteppedIn")
        elif seat == room.seat:
            continue
        elif event.type in ("PlayerJoined", "BotAdded") or event.data.get("returned"):
            away.discard(seat)
            yield rooms.PlayerMoved(type="PLAYER_JOINED", player_index=seat).to_json()
        elif (event.type in _LEAVING_EVENTS or event.data.get("gone")) and seat not in away:
            away.add(seat)
            yield rooms.PlayerMoved(type="PLAYER_LEFT", player_index=seat).to_json()
        if event.type == "PlayerChangedSeat":
            away.discard(event.data["to"])
            yield rooms.PlayerMoved(type="PLAYER_JOINED", player_index=event.data["to"]).to_json()
    if any(event.type not in _SEAT_EVENTS for event in events):
        yield state(room, has_just_started=before.status == "waiting" and room.status == "playing")
