"""A group of players who play one game after another together."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import AsyncExitStack

import aiohttp

from parlour_cli.bench.connection import PAUSE_SECONDS, Connection, PlayFailed, connected
from parlour_cli.bench.figures import MoveRecorder
from parlour_cli.bench.setups import TableSetup


class PlayerGroup:
    def __init__(
        self,
        setup: TableSetup,
        tokens: Sequence[str],
        think_seconds: float,
        recorder: MoveRecorder,
        patches: bool,
    ) -> None:
        self._setup = setup
        self._scenario = setup.scenario
        self._tokens = tokens
        self._think_seconds = think_seconds
        self._recorder = recorder
        self._patches = patches
        self.seated = asyncio.Event()

    async def play(self, session: aiohttp.ClientSession, url: str) -> None:
        """Plays until cancelled. After a failure, the players reconnect and start a new game."""
        while True:
            try:
                async with AsyncExitStack() as sockets:
                    connections = [
                        await sockets.enter_async_context(
                            connected(session, url, token, self._recorder.failed)
                        )
                        for token in self._tokens
                    ]
                    while True:
                        await self._seat(*connections)
                        self.seated.set()
                        async with asyncio.TaskGroup() as players:
                            for connection in connections:
                                players.create_task(self._take_turns(connection))
            except* (PlayFailed, aiohttp.ClientError, OSError) as failures:
                for failure in failures.exceptions:
                    self._recorder.failed(failure.code if isinstance(failure, PlayFailed) else "UNREACHABLE")
            # A failure that came together with the cancellation has taken its place.
            if (task := asyncio.current_task()) and task.cancelling():
                return
            await asyncio.sleep(PAUSE_SECONDS)

    async def _seat(self, host: Connection, *guests: Connection) -> None:
        await host.create(self._setup.kind, self._setup.options)
        for connection in (host, *guests):
            await connection.subscribe(self._setup.kind, host.game.id, self._patches)
        for connection in guests:
            await connection.send({"type": "JOIN"})
        if self._setup.needs_start:
            for connection in (*guests, host):
                await connection.send({"type": "READY"})
            await host.send({"type": "START"})

    async def _take_turns(self, connection: Connection) -> None:
        moves = 0
        while connection.game.status != "finished" and moves != self._scenario.most_moves:
            if (
                connection.game.status == "waiting"
                or (command := self._scenario.choose(connection.game)) is None
            ):
                await connection.wait_for_update()
                continue
            if self._think_seconds:
                await asyncio.sleep(self._think_seconds * random.uniform(0.5, 1.5))
            await connection.send(command)
            self._recorder.moved(connection.last_latency)
            moves += 1
        await connection.unsubscribe()
