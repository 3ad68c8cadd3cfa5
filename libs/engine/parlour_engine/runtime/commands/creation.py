"""Creating a game under a new id."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from parlour_engine.core import arranging, lobby
from parlour_engine.core.events import Event
from parlour_engine.core.rematch import Reunion
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.executor import CommandExecutor
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.messaging.updates import MatchChange
from parlour_engine.runtime.quotas import GameQuota
from parlour_engine.runtime.store.repository import Creating, StreamExists
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Options
from parlour_protocol.ids import IdFormat
from parlour_protocol.matches import BACKEND, Arrangement
from parlour_protocol.rpc import Player

# Gives the events that copy into a new game what it needs from outside, such as its board. It is called
# with the game's options, its creator's id, and the time at which the request expires.
Setup = Callable[[Any, str, int], Awaitable[Sequence[Event]]]


class MatchCreator:
    def __init__(
        self,
        rules: Rules[Any, Any],
        ids: IdFormat,
        setup: Setup | None,
        executor: CommandExecutor,
        quota: GameQuota,
    ) -> None:
        self._rules = rules
        self._ids = ids
        self._setup = setup
        self._executor = executor
        self._quota = quota

    async def create(
        self, options: Options, creator: Player, envelope: CommandEnvelope, reunion: Reunion | None = None
    ) -> MatchChange:
        while True:
            # Ids are short enough to collide now and then.
            with suppress(StreamExists):
                return await self.try_to_create(options, creator, envelope, Creating.ALWAYS, reunion)

    async def arrange(
        self, options: Options, arrangement: Arrangement, envelope: CommandEnvelope
    ) -> MatchChange:
        """A game for a backend, which counts against no quota."""
        fill = partial(arranging.seat_all, seats=arrangement.seats, metadata=arrangement.metadata)

        async def decide(game: str, _: object, now: int) -> Sequence[Event]:
            if arrangement.objection:
                raise Refusal(Code.VALIDATION_ERROR, arrangement.objection)
            setup = await self._setup(options, BACKEND, envelope.expires) if self._setup else ()
            return lobby.open_game(self._rules, game, options, fresh_inputs(now), setup, fill)

        while True:
            game = self._new_id()
            with suppress(StreamExists):
                return await self._executor.execute(game, partial(decide, game), envelope, Creating.ALWAYS)

    async def try_to_create(
        self,
        options: Options,
        creator: Player,
        envelope: CommandEnvelope,
        creating: Creating,
        reunion: Reunion | None = None,
        is_quick_match: bool = False,
    ) -> MatchChange:
        """One attempt, under one random id. May raise StreamExists."""
        game = self._new_id()

        async def decide(_: object, now: int) -> Sequence[Event]:
            if self._rules.seating(options).most > 1:
                await self._quota.reserve(envelope, game)
            setup = await self._setup(options, creator.id, envelope.expires) if self._setup else ()
            return lobby.create(
                self._rules,
                game,
                options,
                creator,
                fresh_inputs(now),
                setup=setup,
                reunion=reunion,
                is_quick_match=is_quick_match,
            )

        change = None
        try:
            change = await self._executor.execute(game, decide, envelope, creating)
            return change
        finally:
            if change is None or change.repeated:
                self._quota.release(envelope, game)

    def _new_id(self) -> str:
        return self._ids.spell(secrets.randbits(128))
