"""Reading the live projections, and keeping banned players' scores out of them."""

import json
from collections import defaultdict

from sqlalchemy import text

from parlour_engine.core.events import Data
from parlour_engine.core.projection import RECORDS, UNFINISHED, WINS
from parlour_engine.runtime.store.database import Database
from parlour_protocol import rpc
from parlour_protocol.stats import Record, SeatRates, WinRates

_MOST_TABLES = 200
_MOST_OWN_BESTS = 10_000

# Not the views, whose join hides from the planner that there is one generation, and so the index's order.
_LIVE = "generation = (SELECT generation FROM generations WHERE live) AND projection = :projection"
_TOTALS = text(f"SELECT key, total FROM tallies WHERE {_LIVE} AND scope = :scope")
_BUSIEST = text(
    f"SELECT scope, key, total FROM tallies WHERE {_LIVE} AND scope = ANY(ARRAY(SELECT scope FROM tallies"
    f" WHERE {_LIVE} AND key = 'games' ORDER BY total DESC, scope LIMIT :limit)) ORDER BY scope"
)
# A score is a player's if their id is its key, or its detail's `playerId`.
_BESTS = text(
    f"SELECT detail::text FROM bests WHERE {_LIVE} AND scope = :scope"
    " AND NOT EXISTS (SELECT FROM hidden_players WHERE player = ANY(ARRAY[key, detail ->> 'playerId'])"
    "  AND (until IS NULL OR until > :now)) ORDER BY score, position LIMIT :limit"
)
_OWN_BESTS = text(
    "SELECT projection, scope, score, detail::text FROM bests"
    " WHERE generation = (SELECT generation FROM generations WHERE live)"
    f" AND :player IN (key, detail ->> 'playerId') ORDER BY projection, scope LIMIT {_MOST_OWN_BESTS}"
)
_HIDE = text(
    "INSERT INTO hidden_players VALUES (:player, :until)"
    " ON CONFLICT (player) DO UPDATE SET until = excluded.until"
)
_SHOW = text("DELETE FROM hidden_players WHERE player = :player")


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals(self, projection: str, scope: str) -> dict[str, int]:
        rows = await self._database.run(_TOTALS, {"projection": projection, "scope": scope})
        return {key: int(total) for key, total in rows}

    async def bests(self, projection: str, scope: str, limit: int) -> list[Data]:
        """The best first, without those of players who are hidden."""
        params = {"projection": projection, "scope": scope, "limit": limit, "now": self._database.clock.now()}
        return [json.loads(detail) for (detail,) in await self._database.run(_BESTS, params)]

    async def own_bests(self, player: str) -> list[Data]:
        return [
            {"projection": projection, "scope": scope, "score": score, "detail": json.loads(detail)}
            for projection, scope, score, detail in await self._database.run(_OWN_BESTS, {"player": player})
        ]

    async def hide_scores(self, call: rpc.Call, _expires: int) -> bytes:
        params = {"player": call.params["player"], "until": call.params.get("until")}
        await self._database.run(_HIDE if call.params["hidden"] else _SHOW, params)
        return b"{}"

    async def record(self, player: str) -> Record:
        totals = await self.totals(RECORDS, player)
        # Negative if a round was begun under a version that did not count beginnings.
        unfinished = max(0, totals.get(UNFINISHED, 0))
        return Record(played=totals.get("played", 0) + unfinished, won=totals.get("won", 0))

    async def win_rates(self) -> WinRates:
        scopes: dict[str, dict[str, int]] = defaultdict(dict)
        for scope, key, total in await self._database.run(
            _BUSIEST, {"projection": WINS, "limit": _MOST_TABLES}
        ):
            scopes[scope][key] = int(total)
        tables = []
        for scope, totals in scopes.items():
            ruleset, players = scope.split("/")
            games, wins = totals["games"], [totals.get(str(seat), 0) for seat in range(int(players))]
            rates = [count / games for count in wins]
            tables.append(
                SeatRates(ruleset=ruleset, players=len(wins), games=games, wins=wins, win_rates=rates)
            )
        return WinRates(tables=tables)
