"""The steps of one player's erasure, in order.

Each step keeps its progress in Postgres and is safe to repeat, so any replica can take the next.
"""

import time
from collections.abc import Awaitable, Callable

from sqlalchemy import text

from parlour_engine.core.personal import PersonalText
from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.erasure import bests, listings, messages
from parlour_engine.runtime.erasure.marking import mark
from parlour_engine.runtime.erasure.searching import search
from parlour_engine.runtime.locks import KeyedLock
from parlour_engine.runtime.service import GameService
from parlour_protocol import rpc
from parlour_protocol.erasure import Step
from parlour_protocol.errors import Code, Refusal

# A released replica would keep the text in its cache, and write it into its next checkpoint.
_FEATURE_LEVEL = 2
_CALL_SECONDS = 1

_IMPORTING = text("SELECT 1 FROM importing LIMIT 1")
_AUTHORS = text("SELECT author FROM erased_authors WHERE player = :player")
_UNCLEAN = text("SELECT stream FROM erasure_streams WHERE player = :player AND NOT is_clean ORDER BY stream")
_CLEAN = text("UPDATE erasure_streams SET is_clean = true WHERE player = :player AND stream = :stream")
_FINISH = text("DELETE FROM erasure_streams WHERE player = :player AND is_clean")


class Eraser:
    def __init__(
        self,
        service: GameService,
        personal: PersonalText,
        relay: Relay,
        delete_owned: Callable[[str], Awaitable[None]] | None,
    ) -> None:
        self._service = service
        self._replica = service.replica
        self._database = service.replica.database
        self._personal = personal
        self._relay = relay
        self._delete_owned = delete_owned
        self._locks = KeyedLock()

    async def advance(self, call: rpc.Call, _expires: int) -> bytes:
        """Work for about a second, and say what the caller must do before it calls again."""
        player = call.params["player"]
        await self._replica.features.require(_FEATURE_LEVEL)
        async with self._locks.hold(player):
            return (await self._advance(player, time.monotonic() + _CALL_SECONDS)).value

    async def _advance(self, player: str, until: float) -> Step:
        if await self._database.run(_IMPORTING):
            raise Refusal(Code.UNAVAILABLE, "An import is under way, or was cut off and must be run again.")
        if not await search(self._replica, self._personal, player, until):
            return Step.WAIT
        if not await self._clean_streams(player, until):
            return Step.OVERWRITE
        if not await bests.recount(self._service, player):
            return Step.WAIT
        if not await messages.erase(self._replica, self._relay, player, until):
            return Step.WAIT
        await self._database.run(_FINISH, {"player": player})
        return Step.DONE

    async def _clean_streams(self, player: str, until: float) -> bool:
        """A stream is clean once a reading finds nothing to mark.

        The first reading after an overwrite may still find a card that was drawn just before it.
        """
        authors = {author for (author,) in await self._database.run(_AUTHORS, {"player": player})}
        streams = [stream for (stream,) in await self._database.run(_UNCLEAN, {"player": player})]
        left = len(streams)
        for stream in streams:
            if self._delete_owned:
                await self._delete_owned(stream)
            has_text = await mark(self._replica, self._personal, stream, player, authors)
            if not has_text and await listings.renew(self._replica, stream):
                await self._database.run(_CLEAN, {"player": player, "stream": stream})
                left -= 1
            if time.monotonic() > until:
                break
        return not left
