"""What a play-test keeps of its games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from parlour_boards.game.state import BoardsState


@dataclass
class Tally:
    """A set goes by the position of its first property. Wins count only in games with one winner."""

    played: int = 0
    # How many games ended for each reason. None is for those that were cut off.
    reasons: Counter[str | None] = field(default_factory=Counter)
    # How many games got to each round, and then had one player left or were stopped with more.
    finished_at: Counter[int] = field(default_factory=Counter)
    stopped_at: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)
    set_games: Counter[int] = field(default_factory=Counter)
    set_wins: Counter[int] = field(default_factory=Counter)

    def add(self, state: BoardsState, completed_by: Mapping[int, int]) -> None:
        """`completed_by` has the seat that first completed each set."""
        reason = state.ending.reason if state.ending else None
        self.played += 1
        self.reasons[reason] += 1
        (self.finished_at if reason == "bankruptcy" else self.stopped_at)[state.round] += 1
        if state.ending and len(state.ending.winners) == 1:
            [winner] = state.ending.winners
            self.seat_wins[winner] += 1
            self.set_games.update(completed_by.keys())
            self.set_wins.update(first for first, seat in completed_by.items() if seat == winner)
