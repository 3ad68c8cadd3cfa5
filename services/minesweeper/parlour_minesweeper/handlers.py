"""The requests that only this service has."""

from functools import partial

from parlour_engine.runtime.queries.standings import Standings
from parlour_engine.runtime.service import GameService
from parlour_minesweeper import classic
from parlour_minesweeper.projection import TIMES, scope_of
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.moderation import LeaderSubject
from parlour_protocol.moderation_calls import Evidence
from parlour_protocol.stats import Leaderboard, Standing

_LONGEST_LEADERBOARD = 100


def extend(service: GameService) -> None:
    classic.extend(service)
    service.calls["leaderboard"] = partial(_leaderboard, service.standings)
    service.calls["evidence"] = partial(_evidence, service.standings)
    service.replica.workers.warm("parlour_minesweeper.solver.hints", "parlour_minesweeper.solver.no_guess")


async def _leaderboard(standings: Standings, call: rpc.Call, _expires: int) -> bytes:
    level = call.params["level"]
    entries = await _entries(standings, level, call.params["no_guess"], call.params["limit"])
    return Leaderboard(level=level, entries=entries).to_json()


async def _evidence(standings: Standings, call: rpc.Call, _expires: int) -> bytes:
    """The name that a player reports on a leaderboard, and whose it is."""
    subject = LeaderSubject(level=call.params["level"], game=call.params["game"])
    for no_guess in (None, True, False):
        for entry in await _entries(standings, subject.level, no_guess, _LONGEST_LEADERBOARD):
            if entry.game_id == subject.game:
                return Evidence(
                    subject=subject, player=entry.player_id, name=entry.name, text=entry.name
                ).to_json()
    raise Refusal(Code.NOT_FOUND, f"That game is not on the {subject.level} leaderboard.")


async def _entries(standings: Standings, level: str, no_guess: bool | None, limit: int) -> list[Standing]:
    bests = await standings.bests(TIMES, scope_of(level, no_guess), limit)
    # A newer replica may have written the rows.
    return [
        Standing.model_validate({"rank": rank, **best}, extra="ignore") for rank, best in enumerate(bests, 1)
    ]
