"""Reading the live projections."""

import json
from collections import defaultdict

from sqlalchemy import text

from parlour_engine.core.events import Data
from parlour_engine.core.projection import RECORDS, UNFINISHED, WINS
from parlour_engine.runtime.store.database import Database
from parlour_protocol.stats import Record, SeatRates, WinRates

_MOST_TABLES = 200

# Not the views, whose join hides from the planner that there is one generation, and so the index's order.
_LIVE = "generation = (SELECT generation FROM generations WHERE live) AND projection = :projection"
_TOTALS = text(f"SELECT key, total FROM tallies WHERE {_LIVE} AND scope = :scope")
_BUSIEST = text(
    f"SELECT scope, key, total FROM tallies WHERE {_LIVE} AND scope = ANY(ARRAY(SELECT scope FROM tallies"
    f" WHERE {_LIVE} AND key = 'games' ORDER BY total DESC, scope LIMIT :limit)) ORDER BY scope"
)
_BESTS = text(
    f"SELECT detail::text FROM bests WHERE {_LIVE} AND scope = :scope ORDER BY score, position LIMIT :limit"
)


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals(self, projection: str, scope: str) -> dict[str, int]:
        rows = await self._database.run(_TOTALS, {"projection": projection, "scope": scope})
        return {key: int(total) for key, total in rows}

    async def bests(self, projection: str, scope: str, limit: int) -> list[Data]:
        rows = await self._database.run(_BESTS, {"projection": projection, "scope": scope, "limit": limit})
        return [json.loads(detail) for (detail,) in rows]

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
