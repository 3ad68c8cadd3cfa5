"""Counting moves and errors, and what they come to."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from parlour_protocol.wire import Wire

# Latencies are counted in steps of this many to a millisecond, so a long run takes little memory.
_STEPS = 100


class Tally:
    def __init__(self) -> None:
        self.latencies: Counter[int] = Counter()
        self.errors: Counter[str] = Counter()

    def moved(self, seconds: float) -> None:
        self.latencies[round(seconds * 1000 * _STEPS)] += 1

    def failed(self, code: str) -> None:
        self.errors[code] += 1

    def milliseconds(self, share: float) -> float | None:
        """The latency that this share of the moves did not exceed."""
        left = self.latencies.total() * share
        for step, count in sorted(self.latencies.items()):
            left -= count
            if left <= 0:
                return step / _STEPS
        return None

    @classmethod
    def of_all(cls, tallies: Sequence[Self]) -> Self:
        whole = cls()
        for tally in tallies:
            whole.latencies += tally.latencies
            whole.errors += tally.errors
        return whole


class Figures(Wire):
    players: int
    moves: int
    moves_per_second: float
    p50_ms: float | None
    p99_ms: float | None
    errors: dict[str, int]

    @classmethod
    def of(cls, tally: Tally, players: int, seconds: float) -> Self:
        moves = tally.latencies.total()
        return cls(
            players=players,
            moves=moves,
            moves_per_second=round(moves / seconds, 1),
            p50_ms=tally.milliseconds(0.5),
            p99_ms=tally.milliseconds(0.99),
            errors=dict(tally.errors.most_common()),
        )


class Outcome(Wire):
    seconds: float
    games: dict[str, Figures]
    total: Figures
