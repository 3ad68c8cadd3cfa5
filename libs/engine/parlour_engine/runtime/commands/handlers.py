"""The requests that change games. Each handler says what to decide, and the executor commits it."""

# Or the annotations of the inner functions would be evaluated for every command.
from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import msgspec
from pydantic import TypeAdapter

from parlour_engine.core import commands, presence, views
from parlour_engine.core.events import Event
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Job, WorkNeeded
from parlour_engine.runtime.commands.creation import MatchCreator
from parlour_engine.runtime.commands.executor import if_game_exists
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.commands.quick_match import QuickMatcher
from parlour_engine.runtime.commands.rematches import Rematches
from parlour_engine.runtime.commands.renaming import Renamer
from parlour_engine.runtime.envelope import CommandEnvelope, system_command
from parlour_engine.runtime.messaging.rpc_server import Versioned
from parlour_engine.runtime.messaging.updates import MatchChange
from parlour_engine.runtime.service import GameService
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Chat, Options, Rematch
from parlour_protocol.ids import no_such_game
from parlour_protocol.matches import Arrangement
from parlour_protocol.wire import parse


class CommandHandlers:
    def __init__(
        self,
        service: GameService,
        creator: MatchCreator,
        quick_matcher: QuickMatcher,
        rematches: Rematches,
        renamer: Renamer,
    ) -> None:
        self._rules = service.rules
        self._commands = commands.accepted(service.rules)
        self._replica = service.replica
        self._executor = service.executor
        self._queries = service.queries
        self._creator = creator
        self._quick_matcher = quick_matcher
        self._rematches = rematches
        self._renamer = renamer
        self._options: TypeAdapter[Options] = TypeAdapter(service.rules.options_type)

    async def act(self, request: rpc.Act, expires: int) -> Versioned:
        player, command = request.player, parse(self._commands, request.command, "command")
        if type(command) is Chat and len(command.text) > (limit := self._replica.settings.max_chat_length):
            raise Refusal(Code.VALIDATION_ERROR, f"A line of chat has at most {limit} characters.")
        # What worker processes have computed for this command. It is kept for every later attempt.
        results: dict[Job, Any] = {}

        async def decide(match: Match[Any] | None, now: int) -> Sequence[Event]:
            if match is None:
                raise no_such_game()
            if type(command) is Rematch:
                return await self._rematches.decide(match, request, expires)
            while True:
                try:
                    inputs = fresh_inputs(now, results)
                    return commands.decide(
                        self._rules, match, player, command, inputs, request.expected_version
                    )
                except WorkNeeded as need:
                    job = need.job
                results[job] = await self._replica.workers.share(
                    job, player.id, expires, job.function, *job.arguments
                )

        change = await self._executor.execute(
            request.game, decide, CommandEnvelope(request.key, player.id, expires)
        )
        self._renamer.notice(change.match, player)
        return await self._snapshot(change, player)

    async def create(self, request: rpc.Create, expires: int) -> Versioned:
        options = parse(self._options, request.options, "options")
        seat = self._quick_matcher.seat if request.quick_match else self._creator.create
        change = await seat(options, request.player, CommandEnvelope(request.key, request.player.id, expires))
        return await self._snapshot(change, request.player)

    async def arrange(self, call: rpc.Call, expires: int) -> Versioned:
        assert call.key is not None
        arrangement = msgspec.msgpack.decode(call.body, type=Arrangement)
        options = parse(self._options, arrangement.options, "options")
        envelope = CommandEnvelope(call.key, None, expires, address=None)
        change = await self._creator.arrange(options, arrangement, envelope)
        return Versioned(change.snapshot(None), change.match.version)

    async def watch(self, request: rpc.Watch, expires: int) -> Versioned:
        def report(match: Match[Any], _now: int) -> Sequence[Event]:
            if request.present:
                return presence.connect(match, request.player, request.gateway, request.announce)
            return presence.drop(match, request.player, request.gateway)

        # This request may arrive before the gateway's first heartbeat, and before its list of watched games.
        self._replica.connectivity.heard(request.gateway)
        self._replica.watched_games.heard(request.game)
        envelope = system_command(self._replica.database.clock.now(), request.player, expires)
        change = await self._executor.execute(request.game, if_game_exists(report), envelope)
        if request.present:
            self._queries.pacer.attend(change.match)
            self._replica.watched_games.heard_viewer(change.match, request.player)
        update = change.without_events().update_for(request.player, views.admit(change.match, request.player))
        return Versioned(msgspec.msgpack.encode(update), update.version)

    async def _snapshot(self, change: MatchChange, player: rpc.Player) -> Versioned:
        seat = change.match.seat_of(player.id)
        if change.repeated and (await self._queries.latest(change.match.id)).seat_of(player.id) is None:
            seat = None  # An old key does not show a hand to someone who has left it.
        return Versioned(change.snapshot_for(player.id, seat), change.match.version)
