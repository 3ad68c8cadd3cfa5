"""Keeping each game's record of who is connected here in step with the sockets that are."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from parlour_gateway.bus import Bus
from parlour_process.tasks import Tasks
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal

# So many sockets may drop at once that telling of them all together would crowd out the moves.
_AT_ONCE = 64


class Place(NamedTuple):
    kind: str
    game: str
    player: str


class Attendance:
    """It reports how things stand, not what happened, so a report may be late, lost or repeated."""

    def __init__(self, bus: Bus, gateway: str, tasks: Tasks, is_here: Callable[[Place], bool]) -> None:
        self._bus = bus
        self._gateway = gateway
        self._tasks = tasks
        self._is_here = is_here
        self._doubtful: set[Place] = set()
        self._reporting: dict[Place, asyncio.Event] = {}
        self._room = asyncio.Semaphore(_AT_ONCE)

    async def arrive(self, place: Place, announce: bool) -> rpc.Reply:
        # A report of the player's leaving must not land after this one.
        if under_way := self._reporting.get(place):
            await under_way.wait()
        return await self._report(place, present=True, announce=announce)

    def doubt(self, place: Place) -> None:
        """The record may be wrong."""
        if place not in self._doubtful:
            self._doubtful.add(place)
            self._tasks.spawn(self._settle(place))

    async def _settle(self, place: Place) -> None:
        try:
            while not await self._try_to_settle(place):  # noqa: ASYNC110
                await asyncio.sleep(1)
        finally:
            self._doubtful.discard(place)

    async def _try_to_settle(self, place: Place) -> bool:
        async with self._room:
            present = self._is_here(place)
            self._reporting[place] = asyncio.Event()
            try:
                await self._report(place, present)
            except Refusal as refusal:
                return refusal.code is not Code.UNAVAILABLE
            finally:
                self._reporting.pop(place).set()
            return present == self._is_here(place)

    async def _report(self, place: Place, present: bool, announce: bool = False) -> rpc.Reply:
        watch = rpc.Watch(place.game, place.player, self._gateway, present, announce)
        return await self._bus.ask(place.kind, watch, place.game)
