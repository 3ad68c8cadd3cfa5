"""REMATCH, the one command that writes to two games."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from pydantic import TypeAdapter

from parlour_engine.core import commands, rematch
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.match_events import RematchOpened, SeatHeldForRematch
from parlour_engine.core.rematch import Reunion
from parlour_engine.runtime.commands.creation import MatchCreator
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.envelope import CommandEnvelope, system_command
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.repository import Repository
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Options
from parlour_protocol.wire import parse


class Rematches:
    def __init__(self, service: GameService, matches: Repository[Match[Any]], creator: MatchCreator) -> None:
        self._rules = service.rules
        self._replica = service.replica
        self._executor = service.executor
        self._matches = matches
        self._creator = creator
        self._options: TypeAdapter[Options] = TypeAdapter(service.rules.options_type)

    async def decide(self, ended: Match[Any], request: rpc.Act, expires: int) -> Sequence[Event]:
        """Seat the sender in the rematch, and give the events for the game that has ended.

        The new game is stored first, so `next` always names a game.
        """
        player = request.player
        seat = commands.rematch_seat(ended, player.id, request.expected_version)
        # A retry must not seat someone again who has left since.
        if await self._matches.find_repeat(CommandEnvelope(request.key, player.id, expires)):
            return ()
        game = ended.next
        while game is None or not await self._take_seat(game, player, seat, expires):
            game = await self._open(ended, game, player, seat, expires)
        return () if game == ended.next else [RematchOpened(seat, game)]

    async def _open(
        self, ended: Match[Any], closed: str | None, player: rpc.Player, seat: int, expires: int
    ) -> str:
        """The key is the same whoever asks and however often, so a race or a crash leaves exactly one."""
        name = f"rematch of {ended.id}" + (f" after {closed}" if closed else "")
        key = rpc.IdempotencyKey(hashlib.sha256(name.encode()).hexdigest()[:32], "")
        options = parse(self._options, msgspec.json.encode(ended.settings.options), "options")
        reunion, unseated = rematch.reunion(ended, seat), Reunion(ended.id)
        # While an older replica runs, seats go to whoever comes first, as it expects.
        if reunion != unseated and not await self._replica.features.try_to_use(
            SeatHeldForRematch.feature_level
        ):
            reunion = unseated
        opened = await self._creator.create(
            options, player, CommandEnvelope(key, player.id, expires), reunion
        )
        return opened.match.id

    async def _take_seat(self, game: str, player: rpc.Player, old_seat: int, expires: int) -> bool:
        """False if that game has closed. If it has no seat for the player, their JOIN will say why."""

        async def decide(match: Match[Any] | None, now: int) -> Sequence[Event]:
            if match is None:
                raise Refusal(Code.GAME_NOT_FOUND, "The rematch is not in the log.")
            with suppress(Refusal):
                if not match.started:
                    join = rematch.join_command(match, player.id, old_seat)
                    return commands.decide(self._rules, match, player, join, fresh_inputs(now))
            return ()

        envelope = system_command(self._replica.database.clock.now(), player.id, expires)
        return not rematch.has_closed((await self._executor.execute(game, decide, envelope)).match)
