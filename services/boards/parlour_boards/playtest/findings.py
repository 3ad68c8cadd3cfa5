"""What a play-test's games show, and how surely."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.playtest.tally import Tally
from parlour_engine.simulation.summary import share
from parlour_protocol.boards import playtests as p

# How often chance alone may give a verdict: on the first seat, on any other seat, or on any set.
_FALSE_ALARMS = 0.05
_KINDS = {"station": "Stations", "utility": "Utilities"}
ASSUMPTIONS = (
    "Every player is the same bot, which buys, bids, builds and trades for sets. People play differently.",
    "The usual house rules apply, with auctions and no vacation cash.",
    "A round is one turn for each player who is still in the game.",
    "Wins are counted only in games with a single winner.",
    "A set's wins show what goes with winning, not what causes it: whoever can afford a set may be ahead.",
    "With many sets, one will look strong by luck. So a set is named only if its lead is too large for that.",
)


def endings(tally: Tally) -> p.PlaytestEndings:
    bankruptcy, round_limit, cut_off = (
        _percentage(tally.reasons[reason], tally.played) for reason in ("bankruptcy", "rounds", None)
    )
    return p.PlaytestEndings(bankruptcy=bankruptcy, round_limit=round_limit, cut_off=cut_off)


def length(tally: Tally) -> p.PlaytestLength:
    """Percentiles of all games. Leaving out those that were stopped would make a board look quick."""
    games, first_stop = tally.played, min(tally.stopped_at, default=math.inf)
    # A stopped game would have gone on, so nothing is known of the order beyond the first stop.
    known = [rounds for rounds in sorted(tally.finished_at.elements()) if rounds <= first_stop]

    def at(rank: int) -> int | None:
        return known[rank - 1] if 1 <= rank <= len(known) else None

    p10, median, p90 = (at(math.ceil(games * percent / 100)) for percent in (10, 50, 90))
    # The median's interval by order statistics, which assumes nothing of the lengths' distribution.
    rank = int(np.count_nonzero(_at_most(games, 0.5) <= 0.025))
    return p.PlaytestLength(
        p10=p10, median=median, p90=p90, median_low=at(rank), median_high=at(games + 1 - rank)
    )


def seats(tally: Tally, players: int) -> list[p.WinRate]:
    """The first seat is the question that was asked. Any other is one of several that might stand out."""
    games = tally.seat_wins.total()
    return [
        _win_rate(tally.seat_wins[seat], games, players, compared=players - 1 if seat else 1)
        for seat in range(players)
    ]


def sets(tally: Tally, players: int, board: PlayableBoard) -> list[p.PlaytestSet]:
    """Ordered by the foot of the interval, so that one win in one game does not come first."""
    return sorted(_sets(tally, players, board), key=lambda each: (-each.wins.low, -each.wins.total))


def _sets(tally: Tally, players: int, board: PlayableBoard) -> Iterator[p.PlaytestSet]:
    for places in dict.fromkeys(board.sets.values()):
        first = places[0]
        deed = board.deeds[first]
        group = board.layout.groups.get(deed.group) if deed.kind == "street" else None
        yield p.PlaytestSet(
            name=group.name if group else _KINDS.get(deed.group, deed.group or board.squares[first].title),
            color=group.color if group else None,
            positions=list(places),
            wins=_win_rate(tally.set_wins[first], tally.set_games[first], players, len(tally.set_games)),
        )


def _percentage(count: int, total: int) -> p.Percentage:
    found = share(count, total)
    percent, low, high = (round(100 * rate, 2) for rate in (found.rate, found.low, found.high))
    return p.Percentage(count=count, total=total, percent=percent, low=low, high=high)


def _win_rate(wins: int, games: int, players: int, compared: int) -> p.WinRate:
    """An exact binomial test with Bonferroni's correction, since a set may have been seen in few games."""
    even, tail = 1 / players, _FALSE_ALARMS / 2 / max(1, compared)
    verdict: p.Verdict = "unclear"
    if _at_most(games, 1 - even)[games - wins] <= tail:
        verdict = "above"
    elif _at_most(games, even)[wins] <= tail:
        verdict = "below"
    return p.WinRate(**dict(_percentage(wins, games)), verdict=verdict)


def _at_most(trials: int, chance: float) -> NDArray[np.float64]:
    """The binomial distribution function, by number of successes. Logarithms keep it from underflowing."""
    counts = np.arange(trials)
    ratios = np.log((trials - counts) / (counts + 1) * chance / (1 - chance))
    return np.cumsum(np.exp(np.cumsum([trials * math.log(1 - chance), *ratios])), dtype=np.float64)
