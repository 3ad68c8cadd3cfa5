"""Listing games: the public ones, or a player's own, with where it is their turn."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from parlour_engine.core import views
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.store.repository import Repository
from parlour_engine.runtime.store.set_aside import StreamSetAside
from parlour_engine.runtime.store.stream_index import Listing, StreamIndex
from parlour_protocol import rpc
from parlour_protocol.games import GameList, ListedGame, MyGames
from parlour_protocol.ids import IdFormat
from parlour_protocol.wire import timestamp

_MOST_UNFINISHED = _MOST_FOUND = 200
# Bounds how many of the pool's connections one listing takes, to load the games that are not cached.
_LOADED_AT_ONCE = 4


class Listings:
    """Whose turn it is comes from each game's state. In the index, it would cost every move a new row."""

    def __init__(
        self, rules: Rules[Any, Any], matches: Repository[Match[Any]], index: StreamIndex, ids: IdFormat
    ) -> None:
        self._rules = rules
        self._matches = matches
        self._index = index
        self._ids = ids

    async def page(self, request: rpc.ListGames, _expires: int) -> bytes:
        rows = await self._index.page(
            self._matches.aggregate.category,
            player=request.player,
            status=request.status,
            before=request.before,
            limit=request.limit + 1,
        )
        games = await self._listed(rows[: request.limit], request.player)
        cursor = str(rows[request.limit - 1].first_position) if len(rows) > request.limit else None
        return GameList(games=games, next_cursor=cursor).to_json()

    async def search(self, call: rpc.Call) -> GameList:
        """For a moderator. Each page reads a bounded number of games, so a short one may not be the last."""
        params = call.params
        limit, cursor = min(params.get("limit") or _MOST_FOUND, _MOST_FOUND), params.get("cursor")
        rows, reach = await self._index.search(
            self._ids.length,
            player=params.get("player"),
            status=params.get("status"),
            before=int(cursor) if cursor else None,
            limit=limit + 1,
        )
        end = rows[limit - 1].first_position if len(rows) > limit else reach
        return GameList(games=await self._listed(rows[:limit], None), next_cursor=str(end) if end else None)

    async def unfinished(self, call: rpc.Call) -> MyGames:
        player = call.params["player"]
        return MyGames(
            games=await self._listed(await self._index.unfinished(player, _MOST_UNFINISHED), player)
        )

    async def _listed(self, rows: list[Listing], player: str | None) -> list[ListedGame]:
        if not player:
            return [self._entry(row, {}) for row in rows]
        slots = asyncio.Semaphore(_LOADED_AT_ONCE)

        async def marked(row: Listing) -> ListedGame:
            async with slots:
                return self._entry(row, await self._marks(row, player))

        return await asyncio.gather(*map(marked, rows))

    def _entry(self, row: Listing, marks: dict[str, bool]) -> ListedGame:
        return ListedGame.model_validate(
            {
                "kind": self._rules.kind,
                "id": row.stream,
                "version": row.version,
                "status": row.status,
                "createdAt": timestamp(row.created_at),
                "lastActivityAt": timestamp(row.last_activity_at),
                **json.loads(row.summary),
                **marks,
            },
            extra="ignore",  # A newer replica may have written the row.
        )

    async def _marks(self, row: Listing, player: str) -> dict[str, bool]:
        with suppress(StreamSetAside):
            match = await self._matches.read(row.stream, row.version) if row.status != "finished" else None
            if match and (seat := match.seat_of(player)) is not None:
                is_untouched = len(match.seats) == 1 and self._rules.is_untouched(match.game)
                return {"yourTurn": views.is_awaited(self._rules, match, seat), "untouched": is_untouched}
        return {"yourTurn": False, "untouched": False}
