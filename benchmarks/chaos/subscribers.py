"""Sockets that reconnect after any fault, and record every update, in order or not."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import aiohttp
from msgspec import json

from benchmarks.chaos.evidence import Evidence

Json = dict[str, Any]
RETRY_SECONDS = 0.1


class Refused(Exception):
    """The server refused a request that it should have allowed."""


class ReconnectingSocket(ABC):
    def __init__(self, session: aiohttp.ClientSession, url: str, evidence: Evidence) -> None:
        self._session = session
        self._url = url
        self._evidence = evidence

    async def run(self) -> None:
        """Connects and reconnects until cancelled."""
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                async with self._session.ws_connect(self._url, max_msg_size=0) as socket:
                    await self._use_socket(socket)
            await asyncio.sleep(RETRY_SECONDS)

    @abstractmethod
    async def _use_socket(self, socket: aiohttp.ClientWebSocketResponse) -> None: ...


async def frames(socket: aiohttp.ClientWebSocketResponse) -> AsyncIterator[Json]:
    async for message in socket:
        if message.type is aiohttp.WSMsgType.TEXT:
            yield json.decode(message.data)


class Subscriber(ReconnectingSocket):
    """A subscription to one game. `changed` is set whenever `snapshot` changes."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        url: str,
        evidence: Evidence,
        token: str | None,
        game: Json,
        changed: asyncio.Event,
    ) -> None:
        super().__init__(session, f"{url}/api/v1/ws", evidence)
        self.snapshot: Json = {"version": 0}
        self._token = token
        self._game = game
        self._changed = changed

    async def _use_socket(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        shown: list[int] = []
        self._evidence.sockets.append((self._game["id"], shown))
        await socket.send_json({"type": "HELLO", "token": self._token})
        await socket.send_json({"type": "SUBSCRIBE", **self._game})
        async for frame in frames(socket):
            if frame["type"] == "ERROR":
                if frame["code"] == "UNAVAILABLE":
                    return
                raise Refused(frame)
            if snapshot := frame.get("snapshot"):
                self.snapshot = snapshot
                shown.append(snapshot["version"])
                self._changed.set()
