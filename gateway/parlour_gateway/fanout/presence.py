"""Telling the services which players have a socket on this gateway."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from parlour_gateway.messaging.rpc_client import RpcClient
from parlour_process.tasks import Tasks
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal

# So many sockets may drop at once that reporting them all together would crowd out the moves.
_AT_ONCE = 64


class SubscriptionKey(NamedTuple):
    """One player watching one game."""

    kind: str
    game: str
    player: str


class PresenceReporter:
    """Each report gives a player's present state and not a change, so it is safe to lose, delay or repeat."""

    def __init__(
        self, rpc_client: RpcClient, gateway: str, tasks: Tasks, is_here: Callable[[SubscriptionKey], bool]
    ) -> None:
        self._rpc_client = rpc_client
        self._gateway = gateway
        self._tasks = tasks
        self._is_here = is_here
        self._unconfirmed: set[SubscriptionKey] = set()
        self._reporting: dict[SubscriptionKey, asyncio.Event] = {}
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def report_arrival(self, key: SubscriptionKey, announce: bool) -> rpc.Reply:
        # A report of the player's leaving must not land after this one.
        if under_way := self._reporting.get(key):
            await under_way.wait()
        return await self._report(key, present=True, announce=announce)

    def report_again(self, key: SubscriptionKey) -> None:
        """Report this player's presence again, since the service may have missed the last report."""
        if key not in self._unconfirmed:
            self._unconfirmed.add(key)
            self._tasks.spawn(self._report_until_confirmed(key))

    async def _report_until_confirmed(self, key: SubscriptionKey) -> None:
        try:
            while not await self._try_to_report(key):  # noqa: ASYNC110
                await asyncio.sleep(1)
        finally:
            self._unconfirmed.discard(key)

    async def _try_to_report(self, key: SubscriptionKey) -> bool:
        async with self._slots:
            present = self._is_here(key)
            self._reporting[key] = asyncio.Event()
            try:
                await self._report(key, present)
            except Refusal as refusal:
                return refusal.code is not Code.UNAVAILABLE
            finally:
                self._reporting.pop(key).set()
            return present == self._is_here(key)

    async def _report(self, key: SubscriptionKey, present: bool, announce: bool = False) -> rpc.Reply:
        watch = rpc.Watch(key.game, key.player, self._gateway, present, announce)
        return await self._rpc_client.call(key.kind, watch)
