"""What many games show, with 95% confidence intervals. Its size does not grow with the number of games."""

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from statistics import NormalDist

from parlour_engine.simulation.playing import Outcome

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Share:
    """`count` of `total`, as a `rate` from 0 to 1 with its interval."""

    count: int
    total: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Spread:
    """`margin` is half the interval of the mean, by the normal approximation. One value gives none."""

    mean: float
    margin: float | None
    least: int
    p10: int
    median: int
    p90: int
    most: int


def share(count: int, total: int, confidence: float = CONFIDENCE) -> Share:
    """With Wilson's interval, which holds for few games and for rates near 0 or 1."""
    if not total:
        return Share(0, 0, 0.0, 0.0, 1.0)
    z = _deviations(confidence)
    middle = (count + z**2 / 2) / (total + z**2)
    half = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    low, high = middle - half if count else 0.0, middle + half if count < total else 1.0
    return Share(count, total, count / total, low, high)


def spread(counts: Counter[int]) -> Spread:
    """From how often each value occurred. There must be at least one. Percentiles are by nearest rank."""
    values, total = sorted(counts), counts.total()
    ranks = list(accumulate(counts[value] for value in values))
    mean = sum(value * counts[value] for value in values) / total
    squares = sum((value - mean) ** 2 * counts[value] for value in values)
    margin = _deviations(CONFIDENCE) * math.sqrt(squares / (total - 1) / total) if total > 1 else None
    p10, median, p90 = (values[bisect_left(ranks, total * percent / 100)] for percent in (10, 50, 90))
    return Spread(mean, margin, values[0], p10, median, p90, values[-1])


def _deviations(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


class Summary:
    """Counts the games that ended. Partners and ties each count as a win, so rates may sum to over 1."""

    def __init__(self, seats: int) -> None:
        self.games = 0
        self.moves = 0
        self._seat_wins = [0] * seats
        self._lengths: Counter[int] = Counter()
        self._reasons: Counter[str] = Counter()
        self._bot_games: Counter[str] = Counter()
        self._bot_seats: Counter[str] = Counter()
        self._bot_wins: Counter[str] = Counter()

    def add(self, outcome: Outcome) -> None:
        if not (ending := outcome.ending):
            return
        self.games += 1
        self.moves += outcome.moves
        self._lengths[outcome.moves] += 1
        self._reasons[ending.reason] += 1
        for seat in ending.winners:
            self._seat_wins[seat] += 1
        self._bot_seats.update(outcome.bots)
        self._bot_games.update(set(outcome.bots))
        self._bot_wins.update({outcome.bots[seat] for seat in ending.winners})

    def wins_by_seat(self) -> list[Share]:
        return [share(wins, self.games) for wins in self._seat_wins]

    def wins_by_bot(self) -> dict[str, Share]:
        """Of the games in which a bot sat, those that it won. Its seats in one game are one trial."""
        return {bot: share(self._bot_wins[bot], games) for bot, games in sorted(self._bot_games.items())}

    def seats_a_game(self, bot: str) -> float:
        return self._bot_seats[bot] / self._bot_games[bot]

    def lengths(self) -> Spread | None:
        """In moves."""
        return spread(self._lengths) if self.games else None

    def endings(self) -> dict[str, Share]:
        """By reason, the commonest first."""
        return {reason: share(count, self.games) for reason, count in self._reasons.most_common()}
