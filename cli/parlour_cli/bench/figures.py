"""Latency histograms and error counts, and the figures that are reported from them."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from parlour_protocol.wire import Wire

# Latencies are counted in steps of this many to a millisecond, so a long run takes little memory.
_STEPS = 100


class MoveRecorder:
    """A histogram of moves' latencies, and a count of errors by code."""

    def __init__(self) -> None:
        self.latencies: Counter[int] = Counter()
        self.errors: Counter[str] = Counter()

    def moved(self, seconds: float) -> None:
        self.latencies[round(seconds * 1000 * _STEPS)] += 1

    def failed(self, code: str) -> None:
        self.errors[code] += 1

    def milliseconds(self, share: float) -> float | None:
        """A percentile: the latency that this share of the moves did not exceed."""
        left = self.latencies.total() * share
        for step, count in sorted(self.latencies.items()):
            left -= count
            if left <= 0:
                return step / _STEPS
        return None

    @classmethod
    def of_all(cls, recorders: Sequence[Self]) -> Self:
        whole = cls()
        for recorder in recorders:
            whole.latencies += recorder.latencies
            whole.errors += recorder.errors
        return whole


class Figures(Wire):
    players: int
    moves: int
    moves_per_second: float
    p50_ms: float | None
    p99_ms: float | None
    errors: dict[str, int]

    @classmethod
    def of(cls, recorder: MoveRecorder, players: int, seconds: float) -> Self:
        moves = recorder.latencies.total()
        return cls(
            players=players,
            moves=moves,
            moves_per_second=round(moves / seconds, 1),
            p50_ms=recorder.milliseconds(0.5),
            p99_ms=recorder.milliseconds(0.99),
            errors=dict(recorder.errors.most_common()),
        )


class Outcome(Wire):
    seconds: float
    games: dict[str, Figures]
    total: Figures
