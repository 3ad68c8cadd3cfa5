"""One WebSocket, from its HELLO to its end. It never reconnects."""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any, Self

import aiohttp
from msgspec import DecodeError, Raw, Struct, json

from parlour_client.errors import UNREACHABLE, ParlourError
from parlour_client.transport import Transport


class Frame(Struct, frozen=True):
    """Anything that the gateway sends. The snapshot is parsed later, by whoever knows its kind."""

    type: str
    ref: str | None = None
    snapshot: Raw = Raw(b"null")
    events: Raw = Raw(b"[]")
    kind: str = ""
    id: str = ""
    patch: Raw = Raw()
    code: str = ""
    message: str = ""


_read_frame = json.Decoder(Frame).decode


class Connection:
    def __init__(
        self,
        transport: Transport,
        socket: aiohttp.ClientWebSocketResponse,
        on_update: Callable[[Frame], None],
    ) -> None:
        self._transport = transport
        self._socket = socket
        self._on_update = on_update
        self._refs = map(str, itertools.count())
        # By ref, in the order sent: those that await an answer, and subscriptions that await their end.
        self._answers: dict[str, asyncio.Future[Frame]] = {}
        self._endings: dict[str, asyncio.Future[Frame]] = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, transport: Transport, on_update: Callable[[Frame], None]) -> Self:
        try:
            socket = await transport.session.ws_connect(
                f"{transport.url}/api/v1/ws", heartbeat=transport.retries.timeout / 2, max_msg_size=0
            )
        except (aiohttp.ClientError, TimeoutError) as error:
            raise transport.unreachable(error) from None
        connection = cls(transport, socket, on_update)
        try:
            await connection.ask({"type": "HELLO", "token": transport.token or ""})
        except BaseException:
            await connection.close()
            raise
        return connection

    @property
    def is_open(self) -> bool:
        return not (self._reading.done() or self._socket.closed)

    async def close(self) -> None:
        await self._socket.close()
        await asyncio.wait([self._reading])

    async def ask(self, message: dict[str, Any], ending: asyncio.Future[Frame] | None = None) -> Frame:
        """Sends a message and waits for its answer.

        `ending` gets the ERROR that later ends a subscription, or the loss of this connection. The answer to
        such a message is also passed on as an update.
        """
        if not self.is_open:
            raise failure_of(self._lost())
        ref = next(self._refs)
        answer: asyncio.Future[Frame]
        answer = self._answers[ref] = asyncio.get_running_loop().create_future()
        if ending:
            self._endings[ref] = ending
            ending.add_done_callback(lambda _: self._endings.pop(ref, None))
        try:
            async with asyncio.timeout(self._transport.retries.timeout):
                await self._socket.send_str(json.encode(message | {"ref": ref}).decode())
                frame = await answer
        except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
            await self.close()
            raise self._transport.unreachable(error) from None
        if frame.type == "ERROR":
            raise failure_of(frame)
        return frame

    async def _read(self) -> None:
        try:
            async for message in self._socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self._take(_read_frame(message.data))
        except DecodeError:
            await self._socket.close()
        finally:
            for waiting in (*self._answers.values(), *self._endings.values()):
                _settle(waiting, self._lost())

    def _take(self, frame: Frame) -> None:
        if frame.type == "UPDATE":
            self._on_update(frame)
        elif frame.type in ("WELCOME", "RESULT", "ERROR"):
            # Messages are answered in order, so an answer with no ref is for the oldest.
            ref = next(iter(self._answers), "") if frame.ref is None else frame.ref
            # The updates that follow build on this answer, and may be read before whoever awaits it wakes.
            if frame.type == "RESULT" and ref in self._endings:
                self._on_update(frame)
            if waiting := self._answers.pop(ref, None) or self._endings.get(ref):
                _settle(waiting, frame)

    def _lost(self) -> Frame:
        return Frame("ERROR", code=UNREACHABLE, message=f"The socket to {self._transport.url} has closed.")


def failure_of(frame: Frame) -> ParlourError:
    return ParlourError(frame.code, frame.message)


def _settle(waiting: asyncio.Future[Frame], frame: Frame) -> None:
    if not waiting.done():
        waiting.set_result(frame)
