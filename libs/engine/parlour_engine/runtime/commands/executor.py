"""The command path. Every change to a game, whoever makes it, goes through `execute`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.timers import WakeTimers
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.locks import KeyedLock
from parlour_engine.runtime.messaging.updates import MatchChange, UpdatePublisher
from parlour_engine.runtime.store.repository import Creating, Decide, Outcome, Repository
from parlour_protocol.ids import no_such_game
from parlour_protocol.rpc import Update

Step = Callable[[Match[Any], int], Sequence[Event]]


def if_game_exists(step: Step) -> Decide[Match[Any]]:
    """Decides with `step`, given the game and the time. A missing game is refused."""

    async def decide(match: Match[Any] | None, now: int) -> Sequence[Event]:
        if match is None:
            raise no_such_game()
        return step(match, now)

    return decide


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
            render = partial(self._render, envelope.actor)
            change, summary, update = await self._matches.commit(game, decide, envelope, render, creating)
            if summary:
                self._timers.set(game, summary.wake_at)
            if update:
                await self._updates.publish(game, update)
        return change

    def _render(
        self, actor: str | None, outcome: Outcome[Match[Any]]
    ) -> tuple[MatchChange, StreamSummary | None, Update | None]:
        """Renders what will be sent, before it is stored, so that a view that raises fails the command."""
        change = MatchChange(self._rules, outcome.state, outcome.records, outcome.repeated)
        if actor is not None:
            change.snapshot(change.match.seat_of(actor))
        return change, outcome.summary, self._updates.render(change) if outcome.summary else None
