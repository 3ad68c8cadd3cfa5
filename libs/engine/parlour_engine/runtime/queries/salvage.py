"""Reading a game that a moderator has ended although some of its events cannot be read."""

from typing import Any

from msgspec.structs import replace
from sqlalchemy import text

from parlour_engine.core.events import Recorded
from parlour_engine.core.match import Match
from parlour_engine.core.match_events import GameEndedByModerator
from parlour_engine.runtime.store.database import Database, is_database_fault
from parlour_engine.runtime.store.history import History, VersionedState
from parlour_engine.runtime.store.set_aside import StreamSetAside
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.wire import MAX_VERSION

_ENDING = text(
    "SELECT version, command_id, (extract(epoch FROM at) * 1000)::bigint,"
    " ARRAY(SELECT (data ->> 'line')::integer FROM events"
    "  WHERE stream = :stream AND type = 'ChatRemovedByModerator' AND version < e.version)"
    " FROM events e WHERE stream = :stream AND type = 'GameEndedByModerator' ORDER BY version LIMIT 1"
)
_BRING_BACK = text("DELETE FROM set_aside WHERE stream = :stream")


class Salvage:
    """Such a game ends in its last state that can be read. That is saved as a checkpoint, for later loads."""

    def __init__(self, history: History[Match[Any]], database: Database) -> None:
        self._history = history
        self._database = database

    async def has_ended(self, game: str) -> bool:
        return bool(await self._database.run(_ENDING, {"stream": game}))

    async def latest(self, game: str) -> Match[Any]:
        """Raises StreamSetAside unless a moderator has ended it, and GAME_OVER if none of it can be read."""
        endings = await self._database.run(_ENDING, {"stream": game})
        if not endings:
            raise StreamSetAside
        version, head, at, removed_chat = endings[0]
        loaded = await self._try_to_load(game, MAX_VERSION)
        if loaded is None and (last := await self._last_readable(game, version)):
            match = replace(last.state, removed_chat=tuple(removed_chat))
            ending = Recorded(GameEndedByModerator(), version, at, actor=None, last=True)
            ended = replace(
                last, state=self._history.aggregate.evolve(match, ending), version=version, head=head, at=at
            )
            await self._history.save_checkpoint(game, ended)
            loaded = await self._try_to_load(game, MAX_VERSION)
        if loaded is None:
            raise Refusal(Code.GAME_OVER, "A moderator has ended this game, whose events cannot be read.")
        await self._database.run(_BRING_BACK, {"stream": game})
        return loaded.state

    async def _last_readable(self, game: str, before: int) -> VersionedState[Match[Any]] | None:
        """Found by halving, from the end of the first command."""
        low = await self._history.command_end(game, 1)
        found = await self._try_to_load(game, low)
        while found and before - low > 1:
            middle = (low + before) // 2
            if later := await self._try_to_load(game, middle):
                found, low = later, middle
            else:
                before = middle
        return found

    async def _try_to_load(self, game: str, through: int) -> VersionedState[Match[Any]] | None:
        try:
            return await self._history.load(game, through)
        except Exception as error:
            if is_database_fault(error):
                raise
            return None
