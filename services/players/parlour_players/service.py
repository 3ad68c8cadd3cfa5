"""What the parts of the players service share, and add to."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import text

from parlour_players.database import Database
from parlour_players.registry import Registry
from parlour_players.settings import PlayersSettings
from parlour_process.rpc_client import QUICK, RpcClient
from parlour_process.tasks import Tasks
from parlour_protocol import rpc

# Answers a call, given the time at which the request expires. A gateway may send one call more than once.
CallHandler = Callable[[rpc.Call, int], Awaitable[bytes]]
RepeatedJob = tuple[float, Callable[[], Awaitable[object]]]

_MIGRATED_GAMES = text(
    "SELECT nspname FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid"
    " WHERE relname = 'engine_version' AND has_schema_privilege(n.oid, 'USAGE') ORDER BY nspname"
)


@dataclass(frozen=True)
class PlayersService:
    settings: PlayersSettings
    database: Database
    registry: Registry
    rpc_client: RpcClient
    # Requests and other work under way, which a shutdown gives time to finish.
    work: Tasks
    calls: dict[str, CallHandler] = field(default_factory=dict)
    # What runs in the background: the seconds to pause between runs, and what to run.
    jobs: list[RepeatedJob] = field(default_factory=list)
    # The games that are deployed.
    kinds: list[str] = field(default_factory=list)

    async def learn_kinds(self) -> None:
        """Those that `PARLOUR_GAMES` names, or else every game that has been migrated for this login."""
        self.kinds[:] = self.settings.games or [kind for (kind,) in await self.database.run(_MIGRATED_GAMES)]

    async def call_game(self, kind: str, call: rpc.Call, timeouts: Sequence[float] = QUICK) -> bytes:
        """A game's service's answer, or its Refusal raised. That is UNAVAILABLE if it is down."""
        return (await self.rpc_client.call(kind, call, "", timeouts)).body
