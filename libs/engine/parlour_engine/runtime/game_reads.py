"""Answering questions about games. None of them changes anything."""

import json
from typing import Any

import msgspec

from parlour_engine.core import sights
from parlour_engine.core.game_model import GameModel
from parlour_engine.core.model import fold
from parlour_engine.core.table import Table
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.repository import Repository
from parlour_engine.runtime.updates import Viewers
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.games import GameList, ListedGame
from parlour_protocol.ids import no_such_game
from parlour_protocol.wire import timestamp

# A subscriber that is further behind than this gets its updates merged, in pages of events.
_SEPARATE_UPDATES = 16
_CATCH_UP_EVENTS = 1_000


class GameReads:
    def __init__(
        self, model: GameModel[Any], games: Repository[Table[Any]], viewers: Viewers, replica: Replica
    ) -> None:
        self._model = model
        self._rules = model.rules
        self._games = games
        self._viewers = viewers
        self._replica = replica

    async def table(self, game: str) -> Table[Any]:
        table = await self._games.read(game)
        if table is None:
            raise no_such_game()
        return table

    async def snapshot(self, wanted: rpc.Read) -> tuple[bytes, int]:
        table = await self.table(wanted.game)
        seat = sights.admit(table, wanted.player)
        if wanted.version is not None and wanted.version != table.version:
            table = await self._as_it_was(table, wanted.version)
            # Whoever has left since is a spectator of the past too.
            seat = None if seat is None else table.seat_of(wanted.player)
        return self._viewers.snapshot(table, seat), table.version

    async def events(self, wanted: rpc.ReadEvents) -> bytes:
        table = await self.table(wanted.game)
        seat = sights.admit(table, wanted.player)
        through = min(table.version, wanted.after + wanted.limit)
        whole = max(wanted.after, min(through, sights.disclosed_version(self._rules, table)))
        listed: list[Any] = []
        if whole > wanted.after:
            listed += map(msgspec.Raw, await self._replica.feed.lines_of(table.id, wanted.after, whole))
        if through > whole:
            listed += sights.events(
                self._rules, await self._games.history.records(table.id, whole, through), seat
            )
        return msgspec.json.encode(
            {"events": listed, "version": table.version, "more": through < table.version}
        )

    async def catch_up(self, wanted: rpc.CatchUp) -> list[rpc.Update]:
        latest = await self.table(wanted.game)
        is_seated = sights.admit(latest, wanted.player) is not None
        if latest.version <= wanted.after:
            return []
        history = self._games.history
        start = await history.load(latest.id, wanted.after)
        records = await history.records(
            latest.id, wanted.after, min(latest.version, wanted.after + _CATCH_UP_EVENTS)
        )
        if not any(record.last for record in records):
            records = await history.records(latest.id, wanted.after, latest.version)
        ends = [count for count, record in enumerate(records, 1) if record.last]
        table, done, updates = start.state if start else None, 0, []
        for end in ends if len(ends) <= _SEPARATE_UPDATES else ends[-1:]:
            table = fold(self._model, table, records[done:end])
            seat = table.seat_of(wanted.player) if is_seated else None
            updates.append(self._viewers.for_one(table, records[done:end], wanted.player, seat))
            done = end
        return updates

    async def listing(self, wanted: rpc.ListGames) -> bytes:
        rows = await self._replica.directory.page(
            self._model.category,
            player=wanted.player,
            status=wanted.status,
            before=wanted.before,
            limit=wanted.limit + 1,
        )
        games = [
            ListedGame.model_validate(
                {
                    "kind": self._rules.kind,
                    "id": row.stream,
                    "version": row.version,
                    "status": row.status,
                    "createdAt": timestamp(row.created_at),
                    "lastActivityAt": timestamp(row.last_activity_at),
                    **json.loads(row.summary),
                }
            )
            for row in rows[: wanted.limit]
        ]
        cursor = str(rows[wanted.limit - 1].first_position) if len(rows) > wanted.limit else None
        return GameList(games=games, next_cursor=cursor).to_json()

    async def _as_it_was(self, table: Table[Any], version: int) -> Table[Any]:
        if version > table.version:
            raise Refusal(Code.VERSION_NOT_FOUND, f"The game has only reached version {table.version}.")
        past = await self._games.history.as_of(table.id, version)
        if past is None:
            raise no_such_game()
        return past
