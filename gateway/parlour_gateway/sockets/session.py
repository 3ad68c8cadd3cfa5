"""What both socket protocols do with a message: count it, read it, answer it, and survive it."""

from abc import ABC, abstractmethod
from typing import Any

import structlog
from aiohttp import WSCloseCode, web

from parlour_gateway import strict_json
from parlour_gateway.exchange import Exchange
from parlour_gateway.sockets.peer import Peer
from parlour_process.logs import journal, request_id
from parlour_protocol.errors import Refusal, internal_error

log = structlog.get_logger()


class Session(ABC):
    """Messages are answered one at a time, so they take effect in the order sent."""

    def __init__(self, exchange: Exchange, peer: Peer) -> None:
        self.gateway = exchange.gateway
        self.peer = peer
        self._address = exchange.address

    @classmethod
    async def serve(cls, exchange: Exchange) -> web.StreamResponse:
        async with exchange.gateway.peers.accept(exchange.request) as peer:
            session = cls(exchange, peer)
            connection, messages = request_id.get(), 0
            journal.note("socket opened", route=exchange.request.path, address=exchange.address)
            try:
                while (text := await peer.receive()) is not None:
                    messages += 1
                    request_id.set(f"{connection}/{messages}")
                    await session._take(text)
            finally:
                session.end()
                request_id.set(connection)
                journal.note("socket closed", messages=messages, code=peer.socket.close_code)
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

    async def rewound(self) -> None:
        self.peer.dismiss(WSCloseCode.SERVICE_RESTART, "The game has been restored to an earlier version.")

    async def _take(self, text: bytes) -> None:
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
            await self.peer.send(self.error(message or strict_json.salvage(text), refusal))
        except Exception:
            log.exception("message failed")
            await self.peer.send(self.error(message, internal_error()))
