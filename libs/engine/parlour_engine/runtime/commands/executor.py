"""The command path. Every change to a game, whoever makes it, goes through `execute`."""

from typing import Any

from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.timers import WakeTimers
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.locks import KeyedLock
from parlour_engine.runtime.messaging.updates import MatchChange, UpdatePublisher
from parlour_engine.runtime.store.repository import Creating, Decide, Repository


class CommandExecutor:
    def __init__(
        self,
        rules: Rules[Any, Any],
        matches: Repository[Match[Any]],
        timers: WakeTimers,
        updates: UpdatePublisher,
    ) -> None:
        self._rules = rules
        self._matches = matches
        self._timers = timers
        self._updates = updates
        self._locks = KeyedLock()

    async def execute(
        self,
        game: str,
        decide: Decide[Match[Any]],
        envelope: CommandEnvelope,
        creating: Creating | None = None,
    ) -> MatchChange:
        """The lock keeps a game's updates in order.

        Between replicas, the store's version check settles races.
        """
        async with self._locks.hold(game):
            outcome = await self._matches.commit(game, decide, envelope, creating)
            change = MatchChange(self._rules, outcome.state, outcome.records, outcome.repeated)
            if outcome.summary:
                self._timers.set(game, outcome.summary.wake_at)
                await self._updates.publish(change)
        return change
