"""What both socket protocols share: rate limits, parsing, and turning a failure into an error frame."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Any

import structlog
from aiohttp import WSCloseCode, web

from parlour_gateway.access.identity import NOBODY, Caller
from parlour_gateway.access.tokens import expired_token
from parlour_gateway.http import strict_json
from parlour_gateway.http.context import RequestContext
from parlour_gateway.sockets.peer import Peer
from parlour_process.logs import access_log, request_id
from parlour_protocol.errors import Refusal, internal_error

log = structlog.get_logger()


class Session(ABC):
    """One socket's conversation.

    Messages are answered one at a time, so they take effect in the order sent.
    """

    def __init__(self, context: RequestContext, peer: Peer) -> None:
        self.gateway = context.gateway
        self.peer = peer
        self._address = context.address
        self._caller = NOBODY
        self._expiry: asyncio.TimerHandle | None = None

    @classmethod
    async def serve(cls, context: RequestContext) -> web.StreamResponse:
        async with context.gateway.peers.accept(context.request) as peer:
            session = cls(context, peer)
            connection, messages = request_id.get(), 0
            access_log.write("socket opened", route=context.request.path, address=context.address)
            try:
                while (text := await peer.receive()) is not None:
                    messages += 1
                    request_id.set(f"{connection}/{messages}")
                    await session._handle(text)
            finally:
                session.end()
                session._release()
                request_id.set(connection)
                access_log.write("socket closed", messages=messages, code=peer.socket.close_code)
        return peer.socket

    @abstractmethod
    def count(self) -> None:
        """Count one message against the protocol's own rate limit."""

    @abstractmethod
    async def answer(self, message: dict[str, Any]) -> None: ...

    @abstractmethod
    def error(self, message: dict[str, Any], refusal: Refusal) -> bytes:
        """The frame for a refusal. `message` is empty if it could not be read."""

    @abstractmethod
    def end(self) -> None: ...

    def belong_to(self, caller: Caller) -> None:
        """From now on, close this socket when that player's token ends or they are banned."""
        self._release()
        self._caller = caller
        self.gateway.revocations.watch(caller.as_player().id, self._check_caller)
        # Their standing may have changed since they were admitted.
        self._check_caller()
        if caller.expires is not None:
            self._expiry = asyncio.get_running_loop().call_later(
                caller.expires - time.time(), self._turn_away, expired_token()
            )

    def _release(self) -> None:
        if self._caller.player:
            self.gateway.revocations.unwatch(self._caller.player.id, self._check_caller)
        if self._expiry:
            self._expiry.cancel()

    def _check_caller(self) -> None:
        try:
            self.gateway.tokens.admitted(self._caller)
        except Refusal as refusal:
            self._turn_away(refusal)

    def _turn_away(self, refusal: Refusal) -> None:
        self.end()
        self.peer.close_when_idle(WSCloseCode.POLICY_VIOLATION, refusal.code.value, self.error({}, refusal))

    async def rewound(self) -> None:
        self.peer.close_when_idle(
            WSCloseCode.SERVICE_RESTART, "The game has been restored to an earlier version."
        )

    async def _handle(self, text: bytes) -> None:
        settings = self.gateway.settings
        message: dict[str, Any] = {}
        try:
            try:
                if len(text) > settings.max_body_bytes:
                    raise strict_json.too_large(settings.max_body_bytes)
                message = strict_json.read_object(text, settings.max_json_depth)
            finally:
                # Unreadable messages count too, and a readable one's refusal can echo its `ref`.
                self.count()
                self.gateway.address_limit.count(self._address)
            await self.answer(message)
        except Refusal as refusal:
            await self.peer.send(self.error(message or strict_json.recover_ref(text), refusal))
        except Exception:
            log.exception("message failed")
            await self.peer.send(self.error(message, internal_error()))
