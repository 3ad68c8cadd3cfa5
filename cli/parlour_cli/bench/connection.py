"""One player's WebSocket. To save CPU it has no task, and parses only the fields that a move needs.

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

from parlour_client.patches import PatchedSnapshot
from parlour_engine.scenario import RawSnapshot
from parlour_protocol.errors import Code

_RETRYABLE = (Code.RATE_LIMITED, Code.UNAVAILABLE)
PAUSE_SECONDS = 0.5
# A gateway pings every 20 s, so even a player who waits for an opponent hears something by then.
_SILENCE_SECONDS = 45


class _Frame(msgspec.Struct):
    type: str
    snapshot: msgspec.Raw = msgspec.Raw(b"null")
    patch: msgspec.Raw = msgspec.Raw()
    code: str = ""


_FRAMES = msgspec.json.Decoder(_Frame)
_SNAPSHOTS = msgspec.json.Decoder(RawSnapshot)


class PlayFailed(Exception):
    """The game cannot go on over this socket."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def _raise_failure(code: str) -> None:
    raise PlayFailed(code)


class Connection:
    """A player's socket.

    `game` is the current game's newest snapshot, and `last_latency` the seconds that the last request took.
    """

    game: RawSnapshot
    last_latency: float

    def __init__(
        self, socket: aiohttp.ClientWebSocketResponse[Any], on_refusal: Callable[[str], None]
    ) -> None:
        self.socket = socket
        self._on_refusal = on_refusal
        self._keys = map(f"{secrets.token_hex(8)}-{{}}".format, itertools.count())
        self._patched: PatchedSnapshot | None = None

    async def create(self, kind: str, options: object) -> None:
        message = {"type": "CREATE", "kind": kind, "options": options, "key": next(self._keys)}
        self.game = _read_game(await self.request(message))

    async def subscribe(self, kind: str, game: str, patches: bool = False) -> None:
        message = {"type": "SUBSCRIBE", "kind": kind, "id": game}
        whole = await self.request(message | {"patches": True} if patches else message)
        self.game, self._patched = _read_game(whole), PatchedSnapshot(whole) if patches else None

    async def unsubscribe(self) -> None:
        await self.request({"type": "UNSUBSCRIBE", "kind": self.game.kind, "id": self.game.id})

    async def send(self, command: object) -> None:
        game, key = self.game, next(self._keys)
        message = {"type": "COMMAND", "kind": game.kind, "id": game.id, "command": command, "key": key}
        self._keep_if_newer(_read_game(await self.request(message)))

    async def wait_for_update(self) -> None:
        """Waits for the game to change."""
        if (frame := await self._receive()).type == "ERROR":
            raise PlayFailed(frame.code)

    async def request(self, message: object) -> msgspec.Raw:
        """Sends a message and waits for its answer's snapshot.

        A retryable refusal is reported to `on_refusal`, and the same message is sent again.
        """
        text = msgspec.json.encode(message)
        while True:
            began = time.perf_counter()
            await self.socket.send_frame(text, aiohttp.WSMsgType.TEXT)
            while (frame := await self._receive()).type == "UPDATE":
                pass
            self.last_latency = time.perf_counter() - began
            if frame.type != "ERROR":
                return frame.snapshot
            if frame.code not in _RETRYABLE:
                raise PlayFailed(frame.code)
            self._on_refusal(frame.code)
            await asyncio.sleep(PAUSE_SECONDS)

    async def _receive(self) -> _Frame:
        message = await self.socket.receive()
        if message.type is not aiohttp.WSMsgType.TEXT:
            raise PlayFailed("UNREACHABLE")
        try:
            frame = _FRAMES.decode(message.data)
        except msgspec.DecodeError:
            raise PlayFailed("BAD_ANSWER") from None
        if frame.patch and self._patched:
            self._keep_if_newer(_read_game(self._patched.apply(frame.patch)))
        elif frame.type == "UPDATE":
            self._keep_if_newer(_read_game(frame.snapshot))
            self._patched = self._patched and PatchedSnapshot(frame.snapshot)
        return frame

    def _keep_if_newer(self, game: RawSnapshot) -> None:
        if game.id == self.game.id and game.version >= self.game.version:
            self.game = game


def _read_game(snapshot: bytes | msgspec.Raw) -> RawSnapshot:
    try:
        return _SNAPSHOTS.decode(snapshot)
    except msgspec.DecodeError:
        raise PlayFailed("BAD_ANSWER") from None


def many_connections() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


@asynccontextmanager
async def connected(
    session: aiohttp.ClientSession, url: str, token: str, on_refusal: Callable[[str], None] = _raise_failure
) -> AsyncIterator[Connection]:
    connection = await connect(session, url, token, on_refusal)
    try:
        yield connection
    finally:
        await connection.socket.close()


async def connect(
    session: aiohttp.ClientSession, url: str, token: str, on_refusal: Callable[[str], None] = _raise_failure
) -> Connection:
    """Opens a socket and sends HELLO. The socket lasts as long as the session, unless it is closed sooner."""
    try:
        socket = await session.ws_connect(
            f"{url.rstrip('/')}/api/v1/ws",
            timeout=aiohttp.ClientWSTimeout(ws_receive=_SILENCE_SECONDS, ws_close=1),
            decode_text=False,
        )
    except aiohttp.WSServerHandshakeError as error:
        codes: dict[int, str] = {code.status: code for code in _RETRYABLE}
        raise PlayFailed(codes.get(error.status, f"HTTP_{error.status}")) from None
    connection = Connection(socket, on_refusal)
    await connection.request({"type": "HELLO", "token": token})
    return connection
