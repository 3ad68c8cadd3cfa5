"""A gateway's copy of the players' standings, by which it judges a token with no call to anyone."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import msgspec
import structlog
from nats.aio.msg import Msg

from parlour_gateway import metrics
from parlour_gateway.messaging.replicas import ReplicaRegistry
from parlour_gateway.messaging.rpc_client import RpcClient
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.standings import Standing, StandingsPage

log = structlog.get_logger()

# Changes are announced. Polling makes good an announcement that was lost.
POLL_SECONDS = 1
PRUNE_SECONDS = 3600
# The first attempt is short, so that a frozen replica delays a revocation little.
_TIMEOUTS = (0.7, 2.5)
_PRUNED_AT_ONCE = 2_000

Watcher = Callable[[], None]


class Revocations:
    """It holds at most one standing for a player, however often they sign out, and only while it matters."""

    def __init__(
        self, nats: NatsConnection, rpc_client: RpcClient, replicas: ReplicaRegistry, tasks: Tasks
    ) -> None:
        self.is_loaded = False
        self._nats = nats
        self._rpc_client = rpc_client
        self._replicas = replicas
        self._tasks = tasks
        self._standings: dict[str, Standing] = {}
        self._watchers: dict[str, set[Watcher]] = {}
        self._revision = 0
        self._fetching = asyncio.Lock()
        # How many announcements have come, and how many had when the last fetch to finish began.
        self._announced = self._followed = 0
        self._fetched_at = time.monotonic()
        self._has_warned = False

    async def start(self) -> None:
        metrics.REVOCATIONS.set_function(lambda: len(self._standings))
        metrics.REVOCATIONS_AGE.set_function(lambda: self.is_loaded * (time.monotonic() - self._fetched_at))
        await self._nats.subscribe(subjects.REVOCATIONS, self._on_announcement)

    def admit(self, player: str, session: int | None) -> bool:
        """Refuses a token that is no longer good. Gives whether it is a moderator's."""
        if not self.is_loaded:
            self._admit_unchecked(session)
        standing = self._standings.get(player)
        if standing is None:
            return False
        standing.require_good(session, self._replicas.clock.now())
        return standing.is_moderator and session is not None

    def watch(self, player: str, watcher: Watcher) -> None:
        """Call `watcher` whenever this player's standing changes."""
        self._watchers.setdefault(player, set()).add(watcher)

    def unwatch(self, player: str, watcher: Watcher) -> None:
        self._watchers[player].remove(watcher)
        if not self._watchers[player]:
            del self._watchers[player]

    async def poll(self) -> None:
        if self._nats.is_up and not self._replicas.is_absent(subjects.PLAYERS):
            async with self._fetching:
                await self._fetch()

    async def catch_up(self) -> None:
        """Fetch what has been announced, if anything has."""
        wanted = self._announced
        if self._followed < wanted:
            async with self._fetching:
                if self._followed < wanted:
                    await self._fetch()

    async def prune(self) -> None:
        now = self._replicas.clock.now()
        for count, player in enumerate([*self._standings], 1):
            if (standing := self._standings.get(player)) and not standing.matters(now):
                del self._standings[player]
            if count % _PRUNED_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _admit_unchecked(self, session: int | None) -> None:
        if session is not None:
            message = "The players service is absent or down, so this gateway cannot check a session yet."
            raise Refusal(Code.UNAVAILABLE, message, retry_after=1)
        if not self._has_warned:
            self._has_warned = True
            log.warning("admitting guests with no revocations, as the players service has not answered")

    async def _on_announcement(self, _payload: bytes, _message: Msg) -> None:
        self._announced += 1
        self._tasks.spawn(self.catch_up())

    async def _fetch(self) -> None:
        announced, has_more = self._announced, True
        with suppress(Refusal):
            while has_more:
                call = rpc.Call("revocations", "", params={"after": self._revision})
                reply = await self._rpc_client.call(subjects.PLAYERS, call, self._nats.id, _TIMEOUTS)
                page = msgspec.msgpack.decode(reply.body, type=StandingsPage)
                for player, standing in page.standings.items():
                    self._take(player, standing)
                self._revision, has_more = page.reached, page.has_more
            if not self.is_loaded:
                log.info("revocations loaded", players=len(self._standings))
            self.is_loaded, self._fetched_at = True, time.monotonic()
        self._followed = announced

    def _take(self, player: str, standing: Standing) -> None:
        if standing.matters(self._replicas.clock.now()):
            self._standings[player] = _shared(standing)
        else:
            self._standings.pop(player, None)
        for watcher in tuple(self._watchers.get(player, ())):
            watcher()


@lru_cache(maxsize=64)
def _shared(standing: Standing) -> Standing:
    """One object for standings that are equal, as those of most guests who have signed up are."""
    return standing
