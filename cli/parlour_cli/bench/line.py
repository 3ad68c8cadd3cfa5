"""One player's socket, at the least cost in CPU: no task of its own, and only the fields that a move needs.

The client library checks every field of every snapshot, which would take more CPU than the server does.
"""

import asyncio
import itertools
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import msgspec

from parlour_protocol.errors import Code

_PASSING = (Code.RATE_LIMITED, Code.UNAVAILABLE)
PAUSE_SECONDS = 0.5
# A gateway pings every 20 s, so even a player who waits for an opponent hears something by then.
_SILENCE_SECONDS = 45


class View(msgspec.Struct, rename="camel"):
    status: str = ""
    cells: list[str] = []
    waiting_for: int | None = None


class Game(msgspec.Struct):
    kind: str
    id: str
    version: int
    status: str
    seat: int | None
    view: View
    legal: list[msgspec.Raw]


class _Frame(msgspec.Struct):
    type: str
    snapshot: Game | None = None
    code: str = ""


_FRAMES = msgspec.json.Decoder(_Frame)


class Broken(Exception):
    """The game cannot go on over this socket."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def _give_up(code: str) -> None:
    raise Broken(code)


class Line:
    """`game` is the newest snapshot heard of the game in hand, and `took` the last answer's seconds."""

    game: Game
    took: float

    def __init__(self, socket: aiohttp.ClientWebSocketResponse[Any], refused: Callable[[str], None]) -> None:
        self.socket = socket
        self._refused = refused
        self._keys = map(f"{secrets.token_hex(8)}-{{}}".format, itertools.count())

    async def create(self, kind: str, options: object) -> None:
        message = {"type": "CREATE", "kind": kind, "options": options, "key": next(self._keys)}
        self.game = await self._ask_for_game(message)

    async def subscribe(self, kind: str, game: str) -> None:
        self.game = await self._ask_for_game({"type": "SUBSCRIBE", "kind": kind, "id": game})

    async def unsubscribe(self) -> None:
        await self.ask({"type": "UNSUBSCRIBE", "kind": self.game.kind, "id": self.game.id})

    async def send(self, command: object) -> None:
        game, key = self.game, next(self._keys)
        message = {"type": "COMMAND", "kind": game.kind, "id": game.id, "command": command, "key": key}
        self._note(await self._ask_for_game(message))

    async def hear(self) -> None:
        """Waits for the game to change."""
        if (frame := await self._receive()).type == "ERROR":
            raise Broken(frame.code)

    async def ask(self, message: object) -> Game | None:
        """A refusal that will pass is reported to `refused`, and the same message is sent again."""
        text = msgspec.json.encode(message)
        while True:
            began = time.perf_counter()
            await self.socket.send_frame(text, aiohttp.WSMsgType.TEXT)
            while (frame := await self._receive()).type == "UPDATE":
                pass
            self.took = time.perf_counter() - began
            if frame.type != "ERROR":
                return frame.snapshot
            if frame.code not in _PASSING:
                raise Broken(frame.code)
            self._refused(frame.code)
            await asyncio.sleep(PAUSE_SECONDS)

    async def _ask_for_game(self, message: object) -> Game:
        if (game := await self.ask(message)) is None:
            raise Broken("BAD_ANSWER")
        return game

    async def _receive(self) -> _Frame:
        message = await self.socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            raise Broken("UNREACHABLE")
        try:
            frame = _FRAMES.decode(message.data)
        except msgspec.DecodeError:
            raise Broken("BAD_ANSWER") from None
        if frame.type == "UPDATE" and frame.snapshot:
            self._note(frame.snapshot)
        return frame

    def _note(self, game: Game) -> None:
        if game.id == self.game.id and game.version >= self.game.version:
            self.game = game


def many_connections() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


@asynccontextmanager
async def connected(
    session: aiohttp.ClientSession, url: str, token: str, refused: Callable[[str], None] = _give_up
) -> AsyncIterator[Line]:
    line = await connect(session, url, token, refused)
    try:
        yield line
    finally:
        await line.socket.close()


async def connect(
    session: aiohttp.ClientSession, url: str, token: str, refused: Callable[[str], None] = _give_up
) -> Line:
    """The socket lasts as long as the session, unless it is closed sooner."""
    try:
        socket = await session.ws_connect(
            f"{url.rstrip('/')}/api/v1/ws",
            timeout=aiohttp.ClientWSTimeout(ws_receive=_SILENCE_SECONDS, ws_close=1),
            decode_text=False,
        )
    except aiohttp.WSServerHandshakeError as error:
        codes: dict[int, str] = {code.status: code for code in _PASSING}
        raise Broken(codes.get(error.status, f"HTTP_{error.status}")) from None
    line = Line(socket, refused)
    await line.ask({"type": "HELLO", "token": token})
    return line
