"""The socket at `/api/v1/ws`."""

import asyncio
from dataclasses import dataclass
from typing import Any

from aiohttp import WSCloseCode
from pydantic import TypeAdapter

from parlour_gateway.fanout import patches
from parlour_gateway.fanout.hub import Watcher
from parlour_gateway.fanout.presence import SubscriptionKey
from parlour_gateway.http.context import RequestContext
from parlour_gateway.http.routing import RouteTable, SocketRoute
from parlour_gateway.messaging import operations
from parlour_gateway.sockets.peer import Peer
from parlour_gateway.sockets.session import Session
from parlour_protocol import rpc, sockets
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.wire import check

_MESSAGES: TypeAdapter[sockets.ClientMessage] = TypeAdapter(sockets.ClientMessage)
_HELLO_SECONDS = 30


class ApiSession(Session):
    def __init__(self, context: RequestContext, peer: Peer) -> None:
        super().__init__(context, peer)
        self.watchers: dict[SubscriptionKey, Watcher] = {}
        self._player: rpc.Player | None = None
        self._hello_timer = asyncio.get_running_loop().call_later(
            _HELLO_SECONDS, peer.close_when_idle, WSCloseCode.POLICY_VIOLATION, "No HELLO came."
        )

    def count(self) -> None:
        if self._player:
            self.gateway.player_limit.count(self._player.id)

    def error(self, message: dict[str, Any], refusal: Refusal) -> bytes:
        ref = message.get("ref")
        return sockets.error(ref if isinstance(ref, str) else None, refusal)

    def end(self) -> None:
        self._hello_timer.cancel()
        while self.watchers:
            self.gateway.hub.unwatch(self.watchers.popitem()[1])

    async def answer(self, message: dict[str, Any]) -> None:
        request = check(_MESSAGES, message, "message")
        if request.type == "PING":
            frame = sockets.PONG
        elif request.type == "HELLO":
            frame = self._greet(request.token)
        elif self._player is None:
            raise Refusal(Code.UNAUTHORIZED, "Send HELLO with a token first.")
        elif request.type == "CREATE":
            operation = operations.create(self._player, request.options, request.key)
            reply = await self.gateway.rpc_client.call(self.gateway.game(request.kind).kind, operation)
            frame = sockets.result(request.ref, reply.body)
        else:
            game = self.gateway.game(request.kind).ids.read(request.id)
            watched = SubscriptionKey(request.kind, game, self._player.id)
            if request.type == "COMMAND":
                frame = sockets.result(request.ref, await self._command(watched, self._player, request))
            elif request.type == "SUBSCRIBE":
                frame = await self._subscribe(watched, request)
            else:
                self._unsubscribe(watched)
                frame = sockets.result(request.ref)
        await self.peer.send(frame)

    def _greet(self, token: str) -> bytes:
        caller = self.gateway.tokens.caller(token)
        player = caller.as_player()
        if self._player and self._player.id != player.id:
            raise Refusal(Code.FORBIDDEN, "This socket already belongs to another player.")
        self._player = player
        self.belong_to(caller)
        self._hello_timer.cancel()
        return sockets.welcome(player.id)

    async def _command(
        self, watched: SubscriptionKey, player: rpc.Player, request: sockets.SendCommand
    ) -> bytes:
        operation = operations.act(
            watched.game, player, request.command, request.key, request.expected_version
        )
        reply = await self.gateway.rpc_client.call(watched.kind, operation)
        if watcher := self.watchers.get(watched):
            await self.gateway.hub.reach(watcher, reply.version)
        return reply.body

    async def _subscribe(self, watched: SubscriptionKey, request: sockets.Subscribe) -> bytes:
        most = self.gateway.settings.max_subscriptions
        if watched not in self.watchers and len(self.watchers) >= most:
            raise Refusal(Code.TOO_MANY_SUBSCRIPTIONS, f"A socket may subscribe to at most {most} games.")
        subscriber = _Subscriber(self, watched, request.ref, request.patches)
        watcher, seen = await self.gateway.hub.watch(watched, subscriber, after=request.after)
        # A second subscription replaces the first. Unless it says where to begin, it carries on from wherever
        # that one has got to.
        earlier = self.watchers.get(watched)
        if earlier and request.after is None and (earlier.version or 0) > (watcher.version or 0):
            self.gateway.hub.unwatch(watcher)
            return await self._subscribe(watched, request)
        self._unsubscribe(watched)
        self.watchers[watched] = watcher
        subscriber.keep(seen.snapshot, watcher.version or 0)
        if request.after is None:
            return sockets.result(request.ref, seen.snapshot)
        return sockets.resumed(request.ref, seen.snapshot, seen.events)

    def _unsubscribe(self, watched: SubscriptionKey) -> None:
        if watcher := self.watchers.pop(watched, None):
            self.gateway.hub.unwatch(watcher)


@dataclass(slots=True)
class _Subscriber:
    session: ApiSession
    watched: SubscriptionKey
    ref: str | None
    takes_patches: bool
    # What the client was last sent, for the next patch.
    version: int = 0
    snapshot: patches.Parsed | None = None

    def keep(self, snapshot: bytes, version: int) -> None:
        """A socket's subscriptions share a budget of memory. One over its share gets whole updates."""
        if self.takes_patches:
            budget = self.session.gateway.settings.max_backlog_bytes
            fits = len(snapshot) * len(self.session.watchers) <= budget
            self.version, self.snapshot = version, patches.parse(snapshot) if fits else None

    async def show(self, seen: rpc.ViewerUpdate, version: int, after_gap: bool) -> None:
        base, before = self.version, self.snapshot
        self.keep(seen.snapshot, version)
        if before and self.snapshot and not after_gap:
            kind, game, _ = self.watched
            changes = patches.patch(before, self.snapshot)
            frame = sockets.patched(kind, game, base, version, changes, seen.events)
        else:
            frame = sockets.update(seen.snapshot, seen.events)
        await self.session.peer.send(frame)

    async def watch_refused(self, refusal: Refusal) -> None:
        self.session.watchers.pop(self.watched, None)
        await self.session.peer.send(sockets.error(self.ref, refusal))

    async def rewound(self) -> None:
        await self.session.rewound()


_SOCKET = SocketRoute(
    path="/api/v1/ws",
    handler=ApiSession.serve,
    name="api",
    title="Game socket",
    description="Send `HELLO` with a player's token within 30 s. Messages are answered in order, each with "
    "its `ref`. `key` is an idempotency key. Close code 1012 means reconnect and subscribe again. 1008 "
    "follows an `ERROR` with no `ref` when the token ends or the player is banned.",
    received=[
        sockets.Hello,
        sockets.CreateGame,
        sockets.SendCommand,
        sockets.Subscribe,
        sockets.Unsubscribe,
        sockets.Ping,
    ],
    sent=[
        sockets.Welcome,
        sockets.ResultFrame,
        sockets.UpdateFrame,
        sockets.PatchFrame,
        sockets.ErrorFrame,
        sockets.Pong,
    ],
)
routes = RouteTable(sockets=[_SOCKET])
