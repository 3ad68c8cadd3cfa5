"""Exporting all that this service holds about one player, a page at a time."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import text

from parlour_engine.core.events import Data
from parlour_engine.runtime.queries.standings import Standings
from parlour_engine.runtime.store.database import Database
from parlour_protocol import rpc
from parlour_protocol.holdings import Holdings, OwnLine, PlayedGame, UsedName
from parlour_protocol.wire import timestamp

# Gives a page of the documents that a player owns, from a cursor that it gave before, and the next cursor.
OwnDocuments = Callable[[str, str | None], Awaitable[tuple[list[Data], str | None]]]

_GAMES_IN_A_PAGE = 200
_EVENTS_IN_A_PAGE = 1_000
_DOCUMENTS = "documents"

_GAMES = text(
    "SELECT stream, nullif(status, 'unreadable'), coalesce(summary ->> 'options', '{}'),"
    " (extract(epoch FROM created_at) * 1000)::bigint FROM streams WHERE stream IN ("
    "  SELECT DISTINCT stream FROM events WHERE type = 'PlayerJoined' AND data ->> 'playerId' = :player"
    "  AND stream >= :first ORDER BY stream LIMIT :limit) ORDER BY stream"
)
# Only these three types are read, and none of them holds a secret or another person's words.
_OWN_EVENTS = text(
    "SELECT stream, version, type, data::text, (extract(epoch FROM at) * 1000)::bigint FROM events"
    " WHERE stream = ANY(:streams) AND (stream > :first OR version > :after) AND CASE type"
    "  WHEN 'PlayerJoined' THEN data ->> 'playerId' WHEN 'SeatRenamed' THEN actor WHEN 'ChatSaid' THEN actor"
    " END = :player ORDER BY stream, version LIMIT :limit"
)
_REMOVED = text(
    "SELECT stream, (data ->> 'line')::integer FROM events"
    " WHERE stream = ANY(:streams) AND type = 'ChatRemovedByModerator'"
)


class HoldingsExport:
    """A cursor is a game's id and the version that has been read of it, or else one among the documents."""

    def __init__(self, database: Database, standings: Standings, documents: OwnDocuments | None) -> None:
        self._database = database
        self._standings = standings
        self._documents = documents

    async def page(self, call: rpc.Call) -> Holdings:
        player, cursor = call.params["player"], call.params.get("cursor")
        page = Holdings(
            record=await self._standings.record(player),
            scores=[] if cursor else await self._standings.own_bests(player),
            games=[],
            names=[],
            chat=[],
            boards=[],
            next_cursor=None,
        )
        section, _, place = (cursor or "0 ").partition(" ")
        if section == _DOCUMENTS:
            return await self._with_documents(page, player, place)
        page = await self._with_games(page, player, place, int(section))
        return page if page.next_cursor else await self._with_documents(page, player, None)

    async def _with_games(self, page: Holdings, player: str, first: str, after: int) -> Holdings:
        """From the game `first` on. If some of that has been read, an earlier page has listed it."""
        span: dict[str, Any] = {"player": player, "first": first}
        rows = await self._database.run(_GAMES, span | {"limit": _GAMES_IN_A_PAGE + 1})
        games, beyond = rows[:_GAMES_IN_A_PAGE], rows[_GAMES_IN_A_PAGE:]
        cursor = f"0 {beyond[0].stream}" if beyond else None
        span |= {"streams": [game.stream for game in games], "after": after, "limit": _EVENTS_IN_A_PAGE}
        events = await self._database.run(_OWN_EVENTS, span)
        if len(events) == _EVENTS_IN_A_PAGE:
            cursor = f"{events[-1].version} {events[-1].stream}"
            games = [game for game in games if game.stream <= events[-1].stream]
        listed = [
            PlayedGame(id=game, status=status, options=json.loads(options), created_at=timestamp(at))
            for game, status, options, at in games
            if game != first or not after
        ]
        return page.model_copy(update={"games": listed, **await self._words(events), "next_cursor": cursor})

    async def _words(self, events: Any) -> dict[str, list[Any]]:
        spoken_in = [*{event.stream for event in events if event.type == "ChatSaid"}]
        removed = {tuple(row) for row in await self._database.run(_REMOVED, {"streams": spoken_in})}
        names, chat = [], []
        for game, version, kind, stored, at in events:
            data, where = json.loads(stored), {"game": game, "at": timestamp(at)}
            if kind == "ChatSaid":
                is_removed = (game, version) in removed
                chat.append(OwnLine(version=version, text=data["text"], removed=is_removed, **where))
            else:
                names.append(
                    UsedName(seat=data["seat"], name=data["name"], entropy=data.get("entropy"), **where)
                )
        return {"names": names, "chat": chat}

    async def _with_documents(self, page: Holdings, player: str, cursor: str | None) -> Holdings:
        if self._documents is None:
            return page
        documents, cursor = await self._documents(player, cursor)
        return page.model_copy(
            update={"boards": documents, "next_cursor": cursor and f"{_DOCUMENTS} {cursor}"}
        )
