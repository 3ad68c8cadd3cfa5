"""Minesweeper's own table in a dataset: rounds."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from parlour_engine.core.events import Data, Recorded
from parlour_engine.core.match import Match
from parlour_minesweeper import grid
from parlour_minesweeper.game import views
from parlour_minesweeper.game.events import RoundRestarted
from parlour_minesweeper.game.state import MinesweeperState
from parlour_minesweeper.projection import CLASSIC_PLAYER, LEVEL_OF
from parlour_protocol.minesweeper import MinesweeperOptions
from parlour_replay.datasets import Row, Tables, Time


class Round(NamedTuple):
    round: int
    outcome: str
    counted: bool
    started_at: Time | None
    time_ms: int
    clicks: int
    hinted: bool
    bbbv: int | None
    bbbv_per_second: float | None
    efficiency: float | None


class MinesweeperTables(Tables):
    rows: ClassVar[Mapping[str, type[Row]]] = {"rounds": Round}
    reads = (RoundRestarted,)

    def variant(self, options: Data) -> str:
        return LEVEL_OF.get(MinesweeperOptions.model_construct(**options).size, "custom")

    def on_event(self, before: Match[MinesweeperState], _: Recorded) -> Iterator[Round]:
        yield _round(before, "restarted")

    def at_end(self, match: Match[MinesweeperState]) -> Iterator[Round]:
        yield _round(match, "abandoned" if match.abandoned else "playing")


def _round(match: Match[MinesweeperState], unfinished: str) -> Round:
    state = match.game
    outcome = unfinished if state.status == "PLAYING" else state.status.lower()
    stats = views.view(state).stats
    # 3BV follows from the mines, so it is as secret as they are.
    is_disclosed = state.solution and state.plan.reveal_on_end and outcome != "playing"
    is_solo = not match.settings.options["coop"] and match.starters != (CLASSIC_PLAYER,)
    # With firstClick `any`, the statistics learn of an unfinished round only at its restart.
    is_unknown = state.plan.first_click == "any" and outcome in ("playing", "abandoned")
    return Round(
        state.round,
        outcome,
        is_solo and state.started_at is not None and not is_unknown,
        state.started_at,
        stats.time_ms,
        stats.clicks,
        stats.hinted,
        stats.bbbv or (grid.bbbv(state.plan.near, state.solution) if is_disclosed else None),
        stats.bbbv_per_second,
        stats.efficiency,
    )
