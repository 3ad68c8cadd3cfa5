"""One client's socket. Nothing here ever waits for the client to read."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import WSCloseCode, WSMsgType, web

from parlour_gateway.access import origins
from parlour_gateway.settings import GatewaySettings
from parlour_process import memory
from parlour_process.metrics import DROPPED
from parlour_process.tasks import Tasks
from parlour_protocol.errors import Code, Refusal

_HEARTBEAT_SECONDS = 20
_CLOSE_SECONDS = 1
# A message up to this many times too large gets an error. A larger one closes the socket, with 1009.
_OVERSIZE_FACTOR = 16
_CLOSES_WORTH_A_COLLECTION = 200
_RESTARTING = (WSCloseCode.SERVICE_RESTART, "The gateway is restarting.")


class Peer:
    """A WebSocket. Its send queue is the transport's own buffer, so an idle one costs no task."""

    def __init__(self, transport: asyncio.Transport, settings: GatewaySettings, tasks: Tasks) -> None:
        self.socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS,
            autoping=False,
            heartbeat=_HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=settings.max_body_bytes * _OVERSIZE_FACTOR,
            writer_limit=2**62,
            decode_text=False,
        )
        self._transport = transport
        self._max_backlog = settings.max_backlog_bytes
        self._tasks = tasks
        self._is_answering = False
        self._close_frame: tuple[int, str] | None = None
        self._last_words = b""

    async def receive(self) -> bytes | None:
        """The next message, or None at the end. Calling it says that the last one has been answered."""
        self._is_answering = False
        while self._close_frame is None:
            message = await self.socket.receive()
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._is_answering = True
                return bytes(message.data) if self._close_frame is None else None
            if message.type is WSMsgType.PING:
                await self.send(bytes(message.data), WSMsgType.PONG)
            elif message.type is not WSMsgType.PONG:
                break
        return None

    async def send(self, frame: bytes, opcode: WSMsgType = WSMsgType.TEXT) -> None:
        if self.socket.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._max_backlog:
            DROPPED.labels("stalled_socket").inc()
            self._transport.abort()
            return
        with suppress(ConnectionError):
            await self.socket.send_frame(frame, opcode)

    def close_when_idle(self, code: int, reason: str, last_words: bytes = b"") -> None:
        """Close as soon as the message being handled, if any, has been answered, after one last frame."""
        if self._close_frame is None:
            self._close_frame, self._last_words = (code, reason), last_words
            if not self._is_answering:
                self._tasks.spawn(self.close())

    async def close(self) -> None:
        code, reason = self._close_frame or (WSCloseCode.OK, "")
        last_words, self._last_words = self._last_words, b""
        if last_words:
            await self.send(last_words)
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self.socket.close(code=code, message=reason.encode(), drain=False)
        # A transport that is merely closed lives on until its buffer has been read.
        if self._transport.get_write_buffer_size():
            self._transport.abort()


class Peers:
    """The open sockets of one gateway."""

    def __init__(self, settings: GatewaySettings, tasks: Tasks) -> None:
        self._settings = settings
        self._tasks = tasks
        self._open: set[Peer] = set()
        self._is_closing = False
        self._closed = self._closed_at_last_look = 0

    def __len__(self) -> int:
        return len(self._open)

    @asynccontextmanager
    async def accept(self, request: web.Request) -> AsyncIterator[Peer]:
        if not origins.is_allowed(request, self._settings.origins):
            raise Refusal(Code.FORBIDDEN, "Pages from that origin may not open a socket here.")
        if request.transport is None or len(self._open) >= self._settings.max_sockets:
            DROPPED.labels("socket_limit").inc()
            raise Refusal(
                Code.UNAVAILABLE, "This gateway has all the sockets that it can take.", retry_after=1
            )
        peer = Peer(request.transport, self._settings, self._tasks)
        if not peer.socket.can_prepare(request):
            raise Refusal(Code.VALIDATION_ERROR, "This route is a WebSocket, and needs an upgrade.")
        self._open.add(peer)
        try:
            try:
                await peer.socket.prepare(request)
            except ConnectionError:
                raise Refusal(Code.UNAVAILABLE, "The connection was lost.") from None
            # A connection that was kept alive can still ask for a socket after the ports have closed.
            if self._is_closing:
                peer.close_when_idle(*_RESTARTING)
            yield peer
            await peer.close()
        finally:
            self._open.discard(peer)
            self._closed += 1

    async def collect_garbage(self) -> None:
        """Free the reference cycles that closed sockets leave, which the collector would not reach for long.

        A collection takes time in proportion to the open sockets, so it waits for a share of them to close.
        It also waits for a wave of closing to pass, or it would miss those that are still being torn down.
        """
        is_calm = self._closed - self._closed_at_last_look <= self._closed // 10
        if is_calm and self._closed >= max(_CLOSES_WORTH_A_COLLECTION, len(self._open) // 2):
            self._closed = 0
            memory.release()
        self._closed_at_last_look = self._closed

    def close_when_idle(self) -> None:
        """Tell every client to reconnect, which takes it to another gateway."""
        self._is_closing = True
        for peer in self._open:
            peer.close_when_idle(*_RESTARTING)
