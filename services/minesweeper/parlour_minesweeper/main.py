"""The Minesweeper service's process."""

from functools import partial

from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.serving import serve
from parlour_minesweeper import classic, leaderboards
from parlour_minesweeper.game import Minesweeper


def extend(service: GameService) -> None:
    classic.extend(service)
    service.project(leaderboards.Rounds())
    service.calls["leaderboard"] = partial(leaderboards.leaderboard, service.standings)
    service.replica.workers.warm("parlour_minesweeper.solver.hints", "parlour_minesweeper.solver.no_guess")


def main() -> None:
    serve(Minesweeper(), extend=extend)
