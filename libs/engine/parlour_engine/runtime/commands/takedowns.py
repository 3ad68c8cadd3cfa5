"""The requests with which a moderator ends a game or removes a line of chat. Each is safe to repeat."""

import json
from typing import Any

from sqlalchemy import text

from parlour_engine.core import moderating
from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.core.match_events import GameEndedByModerator
from parlour_engine.runtime.commands.executor import if_game_exists
from parlour_engine.runtime.envelope import CommandEnvelope, system_command
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.appender import AppendRequest
from parlour_engine.runtime.store.database import is_database_fault
from parlour_process.rpc_server import expired
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.holdings import Author
from parlour_protocol.ids import no_such_game

_ROW = text(
    "SELECT version, head, status, players, summary::text,"
    " (extract(epoch FROM last_activity_at) * 1000)::bigint FROM streams"
    " WHERE stream = :stream AND category = 'game'"
)
_SPEAKER = text(
    "SELECT actor FROM events WHERE stream = :stream AND version = :version AND type = 'ChatSaid'"
)


class Takedowns:
    def __init__(self, service: GameService) -> None:
        self._rules = service.rules
        self._executor = service.executor
        self._replica = service.replica
        self._database = service.replica.database
        self._salvage = service.queries.salvage

    async def end_game(self, call: rpc.Call, expires: int) -> bytes:
        game, envelope = call.stream, system_command(self._database.clock.now(), expires=expires)
        await self._row(game)  # Or another kind of stream would be set aside as a game that cannot be read.
        try:
            await self._executor.execute(
                game, if_game_exists(lambda match, _now: moderating.end(self._rules, match)), envelope
            )
        except Exception as error:
            if is_database_fault(error):
                raise
            await self._end_unread(game, envelope)
        # Even if this replica had the game in its cache, the others may be unable to load it.
        try:
            await self._salvage.latest(game)
        except Refusal as refusal:
            if is_database_fault(refusal):
                raise
        return b"{}"

    async def remove_chat(self, call: rpc.Call, expires: int) -> bytes:
        game, line = call.stream, call.params["version"]
        await self._row(game)
        said = await self._database.run(_SPEAKER, {"stream": game, "version": line})
        if not said:
            raise Refusal(Code.NOT_FOUND, f"Version {line} of that game is not a line of chat.")
        decide = if_game_exists(lambda match, _now: moderating.remove_chat(match, line))
        await self._executor.execute(
            game, decide, system_command(self._database.clock.now(), expires=expires)
        )
        return Author(player_id=said[0].actor).to_json()

    async def _end_unread(self, game: str, envelope: CommandEnvelope) -> None:
        """Append the ending with only the game's row in the index to go by.

        Its subscribers hear of it at their gateway's next check of versions.
        """
        event = GameEndedByModerator()
        version, head, status, players, summary, at = await self._row(game)
        if (status == "finished" and not self._rules.plays_on) or await self._salvage.has_ended(game):
            return
        await self._replica.features.require(event.feature_level)
        request = AppendRequest(
            game,
            version,
            head,
            envelope.command_id,
            version=version + 1,
            events=[(type(event).__name__, event.schema, "{}")],
            at=max(at, self._database.clock.now()),
            expires=envelope.expires,
        )
        # A game that could not be read when it was imported has an empty summary.
        shown = {"seats": [], "options": {}} | json.loads(summary)
        request.set_summary("game", StreamSummary("finished", listed=False, players=players, summary=shown))
        if await self._replica.appender.submit(request):
            raise expired()

    async def _row(self, game: str) -> Any:
        for row in await self._database.run(_ROW, {"stream": game}):
            return row
        raise no_such_game()
