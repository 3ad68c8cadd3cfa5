"""A WebSocket client that reconnects and resubscribes by itself."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self

from msgspec import json

from parlour_client.connection import Connection, Frame, failure_of
from parlour_client.errors import ParlourError
from parlour_client.games import Games
from parlour_client.kinds import CommandT, Data, Kind, OptionsT, ViewT, as_kind, command_data, options_data
from parlour_client.transport import Transport
from parlour_client.updates import Updates
from parlour_protocol.errors import Code
from parlour_protocol.games import Snapshot


@dataclass(frozen=True, eq=False)
class _SubscriptionKey:
    """Two are equal however the id is typed, since the gateway reads a code in any letter case."""

    kind: str
    id: str

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SubscriptionKey) and self._folded == other._folded

    def __hash__(self) -> int:
        return hash(self._folded)

    @property
    def _folded(self) -> tuple[str, str]:
        return self.kind, self.id.strip().lower()

    def message(self, name: str) -> dict[str, Any]:
        return {"type": name, "kind": self.kind, "id": self.id}


_read_subscription_key = json.Decoder(_SubscriptionKey).decode


class Socket:
    """Sends commands and watches games.

    Changes are retried with one key, as over HTTP, and take effect in the order in which they were made.

    A game that is being watched is subscribed to again after any outage, however long.
    """

    def __init__(self, transport: Transport, games: Games) -> None:
        self._transport = transport
        self._games = games
        self._connection: Connection | None = None
        self._connecting = asyncio.Lock()
        self._changing = asyncio.Lock()
        self._watched: dict[_SubscriptionKey, Updates[Any, Any]] = {}
        self._is_open = False

    async def __aenter__(self) -> Self:
        self._is_open = True
        await self._transport.retries.run(self._connected)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_open = False
        async with self._connecting:
            if self._connection:
                await self._connection.close()

    async def create(
        self,
        kind: Kind[OptionsT, ViewT, CommandT] | str,
        options: OptionsT | Data | None = None,
        *,
        key: str | None = None,
    ) -> Snapshot[ViewT, CommandT]:
        answer = await self._change(
            {"type": "CREATE", "kind": str(kind), "options": options_data(options)}, key
        )
        return self._transport.read(as_kind(kind).snapshot, answer)

    async def send(
        self,
        kind: Kind[OptionsT, ViewT, CommandT] | str,
        game: str,
        command: CommandT | Data,
        *,
        key: str | None = None,
        expected_version: int | None = None,
    ) -> Snapshot[ViewT, CommandT]:
        fields = {"command": command_data(command), "expectedVersion": expected_version}
        answer = await self._change(_SubscriptionKey(str(kind), game).message("COMMAND") | fields, key)
        return self._transport.read(as_kind(kind).snapshot, answer)

    @asynccontextmanager
    async def watch(
        self, kind: Kind[OptionsT, ViewT, CommandT] | str, game: str
    ) -> AsyncIterator[Updates[ViewT, CommandT]]:
        subscription = _SubscriptionKey(str(kind), game)
        if subscription in self._watched:
            raise ValueError("This socket is already watching that game.")
        updates = self._watched[subscription] = Updates(self._transport, self._games, as_kind(kind), game)
        resubscribing = None
        try:
            ending = await self._transport.retries.run(lambda: self._subscribe(subscription))
            resubscribing = asyncio.create_task(self._resubscribe(subscription, ending))
            yield updates
        finally:
            updates.end(StopAsyncIteration())
            del self._watched[subscription]
            if resubscribing:
                resubscribing.cancel()
            if self._connection:
                with suppress(ParlourError):
                    await self._connection.ask(subscription.message("UNSUBSCRIBE"))

    async def _change(self, message: dict[str, Any], key: str | None) -> bytes:
        key = secrets.token_hex(16) if key is None else key

        async def attempt() -> Frame:
            return await (await self._connected()).ask(message | {"key": key})

        # Without the lock, a later command could overtake one that is being retried.
        async with self._changing:
            return bytes((await self._transport.retries.run(attempt, key)).snapshot)

    async def _subscribe(self, subscription: _SubscriptionKey) -> asyncio.Future[Frame]:
        """Subscribes, and returns a future for the frame that ends the subscription."""
        message = subscription.message("SUBSCRIBE")
        try:
            return await self._ask_for_updates(message | self._watched[subscription].request())
        except ParlourError as error:
            # The gateway is older than those fields, or the game was restored, which `Updates` will report.
            if error.code not in (Code.VALIDATION_ERROR, Code.VERSION_NOT_FOUND):
                raise
        return await self._ask_for_updates(message)

    async def _ask_for_updates(self, message: dict[str, Any]) -> asyncio.Future[Frame]:
        ending: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()
        try:
            await (await self._connected()).ask(message, ending)
        except BaseException:
            ending.cancel()
            raise
        return ending

    async def _resubscribe(self, subscription: _SubscriptionKey, ending: asyncio.Future[Frame]) -> None:
        updates = self._watched[subscription]
        failure, failures = failure_of(await ending), 1
        while failure.may_pass:
            await asyncio.sleep(self._transport.retries.pause(failures))
            if not self._is_open:
                break
            try:
                failure, failures = failure_of(await (await self._subscribe(subscription))), 1
            except ParlourError as error:
                failure, failures = error, failures + 1
        updates.end(failure if self._is_open else StopAsyncIteration())

    async def _connected(self) -> Connection:
        async with self._connecting:
            if not self._is_open:
                raise RuntimeError("Use the socket inside `async with`.")
            if self._connection is None or not self._connection.is_open:
                self._connection = await Connection.open(self._transport, self._dispatch)
            return self._connection

    def _dispatch(self, frame: Frame) -> None:
        game = (
            _SubscriptionKey(frame.kind, frame.id) if frame.patch else _read_subscription_key(frame.snapshot)
        )
        if updates := self._watched.get(game):
            updates.take(frame)
