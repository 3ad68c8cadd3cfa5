"""The requests that only this service has."""

from functools import partial

from parlour_engine.runtime.queries.standings import Standings
from parlour_engine.runtime.service import GameService
from parlour_minesweeper import classic
from parlour_minesweeper.projection import TIMES, scope_of
from parlour_protocol import rpc
from parlour_protocol.stats import Leaderboard, Standing


def extend(service: GameService) -> None:
    classic.extend(service)
    service.calls["leaderboard"] = partial(_leaderboard, service.standings)
    service.replica.workers.warm("parlour_minesweeper.solver.hints", "parlour_minesweeper.solver.no_guess")


async def _leaderboard(standings: Standings, call: rpc.Call, _expires: int) -> bytes:
    level = call.params["level"]
    bests = await standings.bests(TIMES, scope_of(level, call.params["no_guess"]), call.params["limit"])
    # A newer replica may have written the rows.
    entries = [
        Standing.model_validate({"rank": rank, **best}, extra="ignore") for rank, best in enumerate(bests, 1)
    ]
    return Leaderboard(level=level, entries=entries).to_json()
