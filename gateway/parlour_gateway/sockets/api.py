"""The socket at `/api/v1/ws`."""

import asyncio
from dataclasses import dataclass
from typing import Any

from aiohttp import WSCloseCode, web
from pydantic import TypeAdapter

from parlour_gateway.attendance import Place
from parlour_gateway.exchange import Exchange, limited
from parlour_gateway.hub import Watcher
from parlour_gateway.sockets.peer import Peer
from parlour_gateway.sockets.session import Session
from parlour_protocol import rpc, sockets
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.ids import read_game_id, read_kind
from parlour_protocol.wire import check

_MESSAGES: TypeAdapter[sockets.ClientMessage] = TypeAdapter(sockets.ClientMessage)
_HELLO_SECONDS = 30


class ApiSession(Session):
    def __init__(self, exchange: Exchange, peer: Peer) -> None:
        super().__init__(exchange, peer)
        self.watchers: dict[Place, Watcher] = {}
        self._player: rpc.Player | None = None
        self._impatience = asyncio.get_running_loop().call_later(
            _HELLO_SECONDS, peer.dismiss, WSCloseCode.POLICY_VIOLATION, "No HELLO came."
        )

    def count(self) -> None:
        if self._player:
            self.gateway.player_limit.count(self._player.id)

    def error(self, message: dict[str, Any], refusal: Refusal) -> bytes:
        ref = message.get("ref")
        return sockets.error(ref if isinstance(ref, str) else None, refusal)

    def end(self) -> None:
        self._impatience.cancel()
        while self.watchers:
            self.gateway.hub.unwatch(self.watchers.popitem()[1])

    async def answer(self, message: dict[str, Any]) -> None:
        asked = check(_MESSAGES, message, "message")
        if asked.type == "PING":
            frame = sockets.PONG
        elif asked.type == "HELLO":
            frame = self._greet(asked.token)
        elif self._player is None:
            raise Refusal(Code.UNAUTHORIZED, "Send HELLO with a token first.")
        elif asked.type == "CREATE":
            reply = await self.gateway.games.create(
                read_kind(asked.kind), self._player, asked.options, asked.key
            )
            frame = sockets.result(asked.ref, reply.body)
        else:
            place = Place(asked.kind, read_game_id(asked.kind, asked.id), self._player.id)
            if asked.type == "COMMAND":
                frame = sockets.result(asked.ref, await self._command(place, self._player, asked))
            elif asked.type == "SUBSCRIBE":
                frame = sockets.result(asked.ref, await self._subscribe(place, asked.ref))
            else:
                self._unsubscribe(place)
                frame = sockets.result(asked.ref)
        await self.peer.send(frame)

    def _greet(self, token: str) -> bytes:
        player = self.gateway.tokens.caller(token).as_player()
        if self._player and self._player.id != player.id:
            raise Refusal(Code.FORBIDDEN, "This socket already belongs to another player.")
        self._player = player
        self._impatience.cancel()
        return sockets.welcome(player.id)

    async def _command(self, place: Place, player: rpc.Player, asked: sockets.SendCommand) -> bytes:
        reply = await self.gateway.games.act(
            place.kind, place.game, player, asked.command, asked.key, asked.expected_version
        )
        if watcher := self.watchers.get(place):
            await self.gateway.hub.reach(watcher, reply.version)
        return reply.body

    async def _subscribe(self, place: Place, ref: str | None) -> bytes:
        most = self.gateway.settings.max_subscriptions
        if place not in self.watchers and len(self.watchers) >= most:
            raise Refusal(Code.TOO_MANY_SUBSCRIPTIONS, f"A socket may subscribe to at most {most} games.")
        watcher, sight = await self.gateway.hub.watch(place, _Subscriber(self, place, ref))
        # A second subscription replaces the first, and carries on from wherever that one has got to.
        earlier = self.watchers.get(place)
        if earlier and (earlier.version or 0) > (watcher.version or 0):
            self.gateway.hub.unwatch(watcher)
            return await self._subscribe(place, ref)
        self._unsubscribe(place)
        self.watchers[place] = watcher
        return sight.snapshot

    def _unsubscribe(self, place: Place) -> None:
        if watcher := self.watchers.pop(place, None):
            self.gateway.hub.unwatch(watcher)


@dataclass(slots=True)
class _Subscriber:
    session: ApiSession
    place: Place
    ref: str | None

    async def show(self, sight: rpc.Sight) -> None:
        await self.session.peer.send(sockets.update(sight.snapshot, sight.events))

    async def shut_out(self, refusal: Refusal) -> None:
        self.session.watchers.pop(self.place, None)
        await self.session.peer.send(sockets.error(self.ref, refusal))

    async def rewound(self) -> None:
        await self.session.rewound()


routes = [web.get("/api/v1/ws", limited(ApiSession.serve), allow_head=False)]
