"""Players who sit down together, and play one game after another."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import AsyncExitStack

import aiohttp

from parlour_cli.bench.figures import Tally
from parlour_cli.bench.habits import HABITS
from parlour_cli.bench.line import PAUSE_SECONDS, Broken, Line, connected


class Table:
    def __init__(self, kind: str, tokens: Sequence[str], think_seconds: float, tally: Tally) -> None:
        self._kind = kind
        self._habit = HABITS[kind]
        self._tokens = tokens
        self._think_seconds = think_seconds
        self._tally = tally
        self.seated = asyncio.Event()

    async def play(self, session: aiohttp.ClientSession, url: str) -> None:
        """Until cancelled. After a failure, the players come back on new sockets for a new game."""
        while True:
            try:
                async with AsyncExitStack() as sockets:
                    lines = [
                        await sockets.enter_async_context(connected(session, url, token, self._tally.failed))
                        for token in self._tokens
                    ]
                    while True:
                        await self._seat(*lines)
                        self.seated.set()
                        async with asyncio.TaskGroup() as players:
                            for line in lines:
                                players.create_task(self._take_turns(line))
            except* (Broken, aiohttp.ClientError, OSError) as failures:
                for failure in failures.exceptions:
                    self._tally.failed(failure.code if isinstance(failure, Broken) else "UNREACHABLE")
            # A failure that came together with the cancellation has taken its place.
            if (task := asyncio.current_task()) and task.cancelling():
                return
            await asyncio.sleep(PAUSE_SECONDS)

    async def _seat(self, host: Line, *guests: Line) -> None:
        await host.create(self._kind, self._habit.options)
        for line in (host, *guests):
            await line.subscribe(self._kind, host.game.id)
        for line in guests:
            await line.send({"type": "JOIN"})
        if self._habit.needs_start:
            for line in (*guests, host):
                await line.send({"type": "READY"})
            await host.send({"type": "START"})

    async def _take_turns(self, line: Line) -> None:
        moves = 0
        while line.game.status != "finished" and moves != self._habit.most_moves:
            if line.game.status == "waiting" or (command := self._habit.choose(line.game)) is None:
                await line.hear()
                continue
            if self._think_seconds:
                await asyncio.sleep(self._think_seconds * random.uniform(0.5, 1.5))
            await line.send(command)
            self._tally.moved(line.took)
            moves += 1
        await line.unsubscribe()
