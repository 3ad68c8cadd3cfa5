"""What a game's own code may use of its service, and add to it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from parlour_engine.core.projection import Projection
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.creation import Setup
from parlour_engine.runtime.commands.executor import CommandExecutor
from parlour_engine.runtime.queries.holdings import OwnDocuments
from parlour_engine.runtime.queries.matches import MatchQueries
from parlour_engine.runtime.queries.standings import Standings
from parlour_engine.runtime.replica import Replica
from parlour_protocol import rpc

# Answers an operation that one service alone has, given the time at which the request expires.
CallHandler = Callable[[rpc.Call, int], Awaitable[bytes]]
RepeatedJob = tuple[float, Callable[[], Awaitable[object]]]


@dataclass
class GameService:
    """Given to a game's `handlers`, which may change `projection` and the fields after it before start-up."""

    rules: Rules[Any, Any]
    replica: Replica
    executor: CommandExecutor
    queries: MatchQueries
    standings: Standings
    projection: Projection
    # What runs in the background: the seconds to pause between runs, and what to run.
    jobs: list[RepeatedJob] = field(default_factory=list, kw_only=True)
    calls: dict[str, CallHandler] = field(default_factory=dict)
    setup: Setup | None = None
    # For a player's export, if the service stores documents besides games.
    own_documents: OwnDocuments | None = None

    def project(self, projection: Projection) -> None:
        """Keep this projection up with the log, and answer the calls for records and win rates from it."""
        self.projection = projection


Extend = Callable[[GameService], None]
