"""The requests that read games."""

from typing import Any

import msgspec
from msgspec.structs import replace

from parlour_engine.core import commands, views
from parlour_engine.core.aggregate import fold
from parlour_engine.core.match import MODERATED, Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.commands.check_ins import CheckIns
from parlour_engine.runtime.commands.inputs import fresh_inputs
from parlour_engine.runtime.commands.pacing import BotPacer
from parlour_engine.runtime.messaging.rpc_server import Versioned
from parlour_engine.runtime.messaging.updates import MatchChange
from parlour_engine.runtime.queries.salvage import Salvage
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import is_database_fault
from parlour_engine.runtime.store.repository import Repository
from parlour_engine.runtime.store.set_aside import StreamSetAside
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import Exits
from parlour_protocol.ids import no_such_game

# A subscriber that is further behind than this gets its updates merged, in pages of events.
_SEPARATE_UPDATES = 16
_CATCH_UP_EVENTS = 1_000


class MatchQueries:
    def __init__(
        self,
        rules: Rules[Any, Any],
        matches: Repository[Match[Any]],
        replica: Replica,
        pacer: BotPacer,
        check_ins: CheckIns,
    ) -> None:
        self.pacer = pacer
        self._check_ins = check_ins
        self._rules = rules
        self._matches = matches
        self._history = matches.history
        self._replica = replica
        self.salvage = Salvage(matches.history, replica.database)

    async def latest(self, game: str, reader: str | None = None) -> Match[Any]:
        try:
            match = await self._matches.read(game)
        except StreamSetAside:
            match = await self.salvage.latest(game)
        if match is None:
            raise no_such_game()
        self.pacer.attend(match)
        self._check_ins.after_read(match, reader)
        return match

    async def snapshot(self, request: rpc.Read, _expires: int) -> Versioned:
        match = await self.latest(request.game, request.player)
        seat = views.admit(match, request.player)
        if request.version is not None and request.version != match.version:
            match = await self.as_of(match, request.version)
            # A player who has since left sees earlier versions as a spectator too.
            seat = None if seat is None else match.seat_of(request.player)
        return Versioned(views.snapshot(self._rules, match, seat, request.player), match.version)

    async def events(self, request: rpc.ReadEvents, _expires: int) -> bytes:
        match = await self.latest(request.game, request.player)
        seat = views.admit(match, request.player)
        through = await self._history.page_end(
            match.id, request.after, min(match.version, request.after + request.limit)
        )
        disclosed = max(request.after, min(through, views.disclosed_version(self._rules, match)))
        listed: list[Any] = []
        if disclosed > request.after:
            lines = await self._replica.feed.lines_of(match.id, request.after, disclosed)
            listed += (
                views.disclosed_line(line, version, match.removed_chat)
                for version, line in enumerate(lines, request.after + 1)
            )
        if through > disclosed:
            listed += views.events(
                self._rules,
                await self._history.records(match.id, disclosed, through),
                seat,
                match.removed_chat,
            )
        return msgspec.json.encode(
            {"events": listed, "version": match.version, "more": through < match.version}
        )

    async def catch_up(self, request: rpc.CatchUp) -> list[rpc.Update]:
        latest, after = await self.latest(request.game), request.after
        is_seated = views.admit(latest, request.player) is not None
        self._replica.watched_games.heard_viewer(latest, request.player)
        if latest.version <= after:
            return []
        try:
            changes = await self._changes(latest, after)
        except Exception as error:
            if is_database_fault(error) or latest.ending != MODERATED:
                raise
            # What led up to the ending cannot be read, so one update leaps over it.
            records = await self._history.command_ending_at(latest.id, latest.version)
            return [
                replace(
                    _update(MatchChange(self._rules, latest, records), request.player, is_seated), after=after
                )
            ]
        return [_update(change, request.player, is_seated) for change in changes]

    async def exits(self, call: rpc.Call) -> Exits:
        assert call.player is not None
        match, inputs = await self.latest(call.stream), fresh_inputs(self._replica.database.clock.now())
        return commands.exits(self._rules, match, call.player, inputs)

    async def as_of(self, match: Match[Any], version: int) -> Match[Any]:
        if version > match.version:
            raise Refusal(Code.VERSION_NOT_FOUND, f"The game has only reached version {match.version}.")
        past = await self._history.as_of(match.id, version)
        if past is None:
            raise no_such_game()
        return past

    async def _changes(self, latest: Match[Any], after: int) -> list[MatchChange]:
        start = await self._history.load(latest.id, after)
        through = await self._history.page_end(
            latest.id, after, min(latest.version, after + _CATCH_UP_EVENTS)
        )
        records = await self._history.records(
            latest.id, after, await self._history.command_end(latest.id, through)
        )
        ends = [count for count, record in enumerate(records, 1) if record.last]
        match, done, changes = start.state if start else None, 0, []
        for end in ends if len(ends) <= _SEPARATE_UPDATES else ends[-1:]:
            match = fold(self._matches.aggregate, match, records[done:end])
            shown = replace(match, removed_chat=latest.removed_chat)
            changes.append(MatchChange(self._rules, shown, records[done:end]))
            done = end
        return changes


def _update(change: MatchChange, player: str, is_seated: bool) -> rpc.Update:
    if player == rpc.ANY_SPECTATOR:
        return change.update_for_spectators()
    return change.update_for(player, change.match.seat_of(player) if is_seated else None)
