"""Jackaroo's room protocol. Its frames become the same commands that `/api/v1` sends."""

import secrets
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from pydantic import TypeAdapter

from parlour_gateway.access.identity import Caller, guest_name, new_player_id
from parlour_gateway.access.tokens import holder
from parlour_gateway.fanout.hub import Watcher
from parlour_gateway.fanout.presence import SubscriptionKey
from parlour_gateway.http.context import RequestContext
from parlour_gateway.http.strict_json import canonical
from parlour_gateway.messaging import operations
from parlour_gateway.sockets.peer import Peer
from parlour_gateway.sockets.session import Session
from parlour_jackaroo.rooms import frames
from parlour_jackaroo.rooms.countdown import Countdown
from parlour_jackaroo.rooms.frames import Room
from parlour_protocol import rooms, rpc, sockets
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.wire import check

_KIND = "jackaroo"
_AUDIENCE = "room"
_FRAMES: TypeAdapter[rooms.ClientFrame] = TypeAdapter(rooms.ClientFrame)


class RoomSession(Session):
    """One socket is one player, in at most one room."""

    # Whether CREATE_ROOM is a quick match, for a seat that forfeits when it is given up.
    is_quick_match = False

    def __init__(self, context: RequestContext, peer: Peer) -> None:
        super().__init__(context, peer)
        player_id = new_player_id()
        grace_ms = round(self.gateway.settings.room_grace_seconds * 1000)
        self._player = rpc.Player(player_id, guest_name(player_id), grace_ms, forfeits=self.is_quick_match)
        self._socket_id = player_id
        self._room: Room | None = None
        self._watcher: Watcher | None = None
        self._countdown = Countdown(self.gateway, peer)
        # The protocol has no keys. A frame sent again after UNAVAILABLE is taken for a retry.
        self._retryable: tuple[bytes, str] | None = None
        self._key = ""
        self.belong_to(Caller(self._player))

    def count(self) -> None:
        self.gateway.room_limit.count(self._socket_id)

    def error(self, message: dict[str, Any], refusal: Refusal) -> bytes:
        return frames.error(refusal)

    def end(self) -> None:
        if self._watcher:
            self.gateway.hub.unwatch(self._watcher)
        self._room = self._watcher = None
        self._countdown.follow(None)

    async def show(self, seen: rpc.ViewerUpdate, version: int, after_gap: bool) -> None:
        before, room = self._room, frames.read_room(seen.snapshot)
        if before is None or room.seat is None:
            self.end()
            if before and frames.is_kicked(before, seen.events):
                await self.peer.send(frames.error(Refusal(Code.NOT_IN_ROOM, "The host has removed you.")))
            return
        self._room = room
        for frame in frames.changes(before, room, seen.events):
            await self.peer.send(frame)
        self._countdown.follow(room)

    async def watch_refused(self, refusal: Refusal) -> None:
        self.end()

    async def answer(self, message: dict[str, Any]) -> None:
        request = check(_FRAMES, message, "message")
        if request.type == "PING":
            await self.peer.send(sockets.PONG)
            return
        text = canonical(message)
        self._key = (
            self._retryable[1] if self._retryable and self._retryable[0] == text else secrets.token_hex(12)
        )
        self._retryable = None
        try:
            await self._dispatch(request, message)
        except Refusal as refusal:
            if refusal.code is Code.UNAVAILABLE:
                self._retryable = text, self._key
            raise

    async def _dispatch(self, request: rooms.ClientFrame, message: dict[str, Any]) -> None:
        match request:
            case rooms.GameAction():
                if not await self._act(request.action.model_dump()) and self._room:
                    # A retry whose update has gone out already. Its sender still waits for an answer.
                    await self.peer.send(frames.state(self._room))
            case rooms.CreateRoom():
                await self._create({name: value for name, value in message.items() if name != "type"})
            case rooms.JoinRoom():
                await self._join(self.gateway.game(_KIND).ids.read(request.room_code))
            case rooms.Reconnect():
                await self._reconnect(request.session_token)
            case rooms.LeaveRoom():
                await self._act({"type": "LEAVE"})
                self.end()
            case rooms.ExitAutoMode():
                room = self._require_room()
                await self._act({"type": "RESUME"})
                if not room.is_auto:
                    await self.peer.send(frames.auto_mode(room.seat or 0, False))

    async def _act(self, command: dict[str, Any]) -> bool:
        """Send a command in this room. Gives whether its outcome is newer than what the client had seen."""
        room = self._require_room()
        reply = await self._send(room.id, command, self._key)
        if self._watcher:
            await self.gateway.hub.reach(self._watcher, reply.version)
        return reply.version > room.version

    async def _create(self, options: dict[str, Any]) -> None:
        self._require_no_game_under_way(None)
        operation = operations.create(self._player, options, self._key, self.is_quick_match)
        reply = await self.gateway.rpc_client.call(_KIND, operation)
        room = frames.read_room(reply.body)
        await self._enter(room, is_creator=len(room.seats) == 1)

    async def _join(self, code: str) -> None:
        self._require_no_game_under_way(code)
        try:
            reply = await self._send(code, {"type": "JOIN"}, self._key)
        except Refusal as refusal:
            raise (
                Refusal(Code.ROOM_NOT_FOUND, "That room has closed.")
                if refusal.code is Code.GAME_OVER
                else refusal
            ) from None
        await self._enter(frames.read_room(reply.body), is_creator=False)

    async def _enter(self, room: Room, is_creator: bool) -> None:
        earlier = self._room
        token = self.gateway.tokens.sign(_AUDIENCE, sub=self._player.id, name=self._player.name, room=room.id)
        if earlier and earlier.id == room.id:
            await self.peer.send(frames.joined(earlier, token))
            return
        self.end()
        self._room = room
        await self.peer.send(frames.created(room, token) if is_creator else frames.joined(room, token))
        if room.status != "waiting":
            await self.peer.send(frames.state(room, has_just_started=True))
        self._countdown.follow(room)
        watched, at = (
            SubscriptionKey(_KIND, room.id, self._player.id),
            round(room.last_activity_at.timestamp() * 1000),
        )
        self._watcher = await self.gateway.hub.follow(watched, self, room.version, at)
        if earlier:
            # Should this fail, the seat is freed all the same when its grace runs out.
            with suppress(Refusal):
                await self._send(earlier.id, {"type": "LEAVE"}, None)

    async def _reconnect(self, token: str) -> None:
        expired = Refusal(Code.SESSION_EXPIRED, "That session's seat is no longer kept.")
        claims = self.gateway.tokens.verify(_AUDIENCE, token)
        if claims is None or "room" not in claims:
            raise Refusal(Code.SESSION_EXPIRED, "That session token is not one that this server issued.")
        caller = self.gateway.tokens.admitted(holder(claims))
        self._require_no_game_under_way(claims["room"])
        try:
            watcher, seen = await self.gateway.hub.watch(
                SubscriptionKey(_KIND, claims["room"], claims["sub"]), self, announce=True
            )
        except Refusal as refusal:
            raise expired if refusal.code.status < 500 else refusal from None
        room = frames.read_room(seen.snapshot)
        if room.seat is None:
            self.gateway.hub.unwatch(watcher)
            raise expired
        self.end()
        self._room, self._watcher = room, watcher
        self._player = replace(self._player, id=claims["sub"], name=claims["name"])
        self.belong_to(caller)
        await self.peer.send(frames.joined(room, token))
        if room.status != "waiting":
            await self.peer.send(frames.state(room))
        self._countdown.follow(room)

    async def _send(self, game: str, command: dict[str, Any], key: str | None) -> rpc.Reply:
        return await self.gateway.rpc_client.call(_KIND, operations.act(game, self._player, command, key))

    def _require_room(self) -> Room:
        if self._room is None:
            raise Refusal(Code.NOT_IN_ROOM, "Create or join a room first.")
        return self._room

    def _require_no_game_under_way(self, besides: str | None) -> None:
        if self._room and self._room.status == "playing" and self._room.id != besides:
            raise Refusal(
                Code.VALIDATION_ERROR, "You are in a game that is under way; send LEAVE_ROOM first."
            )


class MatchingSession(RoomSession):
    """The socket at `/`, whose client never sends JOIN_ROOM and cannot reconnect."""

    is_quick_match = True
