"""The chance of a mine in each unknown cell, with every arrangement that fits the clues equally likely."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from parlour_minesweeper.solver.clues import Clue

# Steps of counting, which take about half a second. Beyond them, the odds are estimated.
BUDGET = 250_000
_ESTIMATE_STEPS = 400_000
_ESTIMATE_ROUNDS = 100
_NEVER_CERTAIN = 0.001

# By a count of mines: in how many ways it can be done.
Ways = dict[int, int]
# The mines that each clue under way still needs, and the mines placed so far.
_Progress = tuple[tuple[tuple[int, int], ...], int]
# From where, reached in how many ways, to where, with how many mines, placed in how many ways.
_Step = list[tuple[_Progress, int, _Progress, int, int]]


class Odds(NamedTuple):
    """Mine probabilities by cell.

    `elsewhere` holds for each unknown cell that touches no number. Odds of 0 or 1 are proven.
    """

    cells: dict[int, float]
    elsewhere: float
    is_exact: bool


class _TooHard(Exception):
    pass


class _Group(NamedTuple):
    """Cells that touch the same clues, and so share their odds."""

    cells: list[int]
    clues: tuple[int, ...]


def odds(clues: Sequence[Clue], others: int, mines: int, budget: int = BUDGET) -> Odds:
    """Each cell's chance of a mine: exact within the budget, or else estimated.

    `others` counts the unknown cells in no clue, and `mines` the mines among all unknown cells.
    """
    count = _Count(clues, budget)
    try:
        return count.odds(others, mines)
    except _TooHard:
        estimate = _estimate(clues, others, mines)
        return estimate._replace(cells=estimate.cells | dict.fromkeys(count.safe_so_far(), 0.0))


class _Count:
    """Counts arrangements by dynamic programming along each connected stretch of the frontier.

    Arrangements that leave the clues needing the same mines are merged.
    """

    def __init__(self, clues: Sequence[Clue], budget: int) -> None:
        self._clues = clues
        self._budget = budget
        self._swept: list[tuple[list[_Group], list[_Step], dict[_Progress, int]]] = []

    def safe_so_far(self) -> Iterator[int]:
        """Cells that their own stretch proves safe, which holds even if the whole cannot be counted."""
        for groups, steps, ends in self._swept:
            onward = set(ends)
            for group, step in zip(reversed(groups), reversed(steps), strict=True):
                fitting = [(origin, count) for origin, _, target, count, _ in step if target in onward]
                onward = {origin for origin, _ in fitting}
                if not any(count for _, count in fitting):
                    yield from group.cells

    def odds(self, others: int, mines: int) -> Odds:
        stretches = self._swept
        # Short ones first, so that one long stretch cannot use up the budget of them all.
        for groups in sorted(self._stretches(), key=len):
            stretches.append((groups, *self._sweep(groups)))
        before: list[Ways] = [{0: 1}]
        # The counts have about a bit for each unknown cell, and long ones are slow to multiply.
        cost = 1 + (others + sum(len(group.cells) for groups, _, _ in stretches for group in groups)) // 1_000
        for _, _, ends in stretches:
            self._spend(len(before[-1]) * len(ends) * cost)
            joined: Ways = Counter()
            for placed, ways in before[-1].items():
                for (_, more), more_ways in ends.items():
                    joined[placed + more] += ways * more_ways
            before.append(joined)
        # By the mines placed so far: the ways to place the rest.
        after = _ways_elsewhere(others, mines, before[-1])
        total = sum(ways * after[placed] for placed, ways in before[-1].items())
        outside = sum(ways * after[placed] * (mines - placed) for placed, ways in before[-1].items())
        cells: dict[int, float] = {}
        for (groups, steps, ends), earlier in zip(reversed(stretches), reversed(before[:-1]), strict=True):
            weights = {
                end: sum(ways * after[placed + end[1]] for placed, ways in earlier.items()) for end in ends
            }
            after = {
                placed: sum(ways * after[placed + end[1]] for end, ways in ends.items()) for placed in earlier
            }
            for group, step in zip(reversed(groups), reversed(steps), strict=True):
                expected, onward, weights = 0, weights, Counter()
                for origin, reached_in, target, count, ways in step:
                    weight = ways * onward.get(target, 0)
                    weights[origin] += weight
                    expected += reached_in * weight * count
                cells |= dict.fromkeys(group.cells, _share(expected, total * len(group.cells)))
        return Odds(cells, _share(outside, total * others) if others else 0, is_exact=True)

    def _stretches(self) -> Iterator[list[_Group]]:
        touched: dict[int, list[int]] = defaultdict(list)
        for number, clue in enumerate(self._clues):
            for cell in sorted(clue.cells):
                touched[cell].append(number)
        alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for cell, numbers in touched.items():
            alike[tuple(numbers)].append(cell)
        while alike:
            # Breadth first, which keeps few clues under way at a time.
            keys = [next(iter(alike))]
            groups = [_Group(alike.pop(keys[0]), keys[0])]
            for key in keys:
                for cell in (cell for number in key for cell in sorted(self._clues[number].cells)):
                    if (found := tuple(touched[cell])) in alike:
                        keys.append(found)
                        groups.append(_Group(alike.pop(found), found))
            yield groups

    def _sweep(self, groups: Sequence[_Group]) -> tuple[list[_Step], dict[_Progress, int]]:
        room = {number: len(self._clues[number].cells) for group in groups for number in group.clues}
        reached: dict[_Progress, int] = {((), 0): 1}
        steps = []
        for group in groups:
            size = len(group.cells)
            self._spend(len(reached) * (size + 1))
            for number in group.clues:
                room[number] -= size
            step = []
            for origin, reached_in in reached.items():
                needs = {number: self._clues[number].mines for number in group.clues} | dict(origin[0])
                least = max(0, *(needs[number] - room[number] for number in group.clues))
                for count in range(least, min(size, *(needs[number] for number in group.clues)) + 1):
                    left = tuple(
                        sorted((n, need - count * (n in group.clues)) for n, need in needs.items() if room[n])
                    )
                    step.append((origin, reached_in, (left, origin[1] + count), count, comb(size, count)))
            self._spend(len(step) * len(needs) // 8)
            reached = Counter()
            for _, reached_in, target, _, ways in step:
                reached[target] += reached_in * ways
            steps.append(step)
        return steps, reached

    def _spend(self, steps: int) -> None:
        self._budget -= steps
        if self._budget < 0:
            raise _TooHard


def _ways_elsewhere(others: int, mines: int, placings: Ways) -> Ways:
    """For each count of mines placed, the ways to put the rest in the `others`.

    Each binomial comes from the one before it: on a large field, `comb` takes milliseconds a time.
    """
    found, ways = {}, 0
    for placed in range(min(placings), max(placings) + 1):
        left = mines - placed
        if not 0 <= left <= others:
            ways = 0
        else:
            ways = ways * (left + 1) // (others - left) if ways else comb(others, left)
        found[placed] = ways
    return found


def _share(part: int, whole: int) -> float:
    """A probability, never rounded to 0 or 1 unless it is certain."""
    return part / whole if part in (0, whole) else min(max(part / whole, 1e-300), 1 - 1e-16)


def _estimate(clues: Sequence[Clue], others: int, mines: int) -> Odds:
    """Estimates the odds by iterative scaling: each clue's cells are repeatedly scaled to add up to it."""
    cells = dict.fromkeys(sorted({cell for clue in clues for cell in clue.cells}), 0.5)
    for _ in range(min(_ESTIMATE_ROUNDS, _ESTIMATE_STEPS // (1 + sum(len(clue.cells) for clue in clues)))):
        for clue in clues:
            scale = clue.mines / sum(cells[cell] for cell in clue.cells)
            for cell in clue.cells:
                cells[cell] = _uncertain(cells[cell] * scale)
    return Odds(cells, _uncertain((mines - sum(cells.values())) / max(1, others)), is_exact=False)


def _uncertain(chance: float) -> float:
    return min(max(chance, _NEVER_CERTAIN), 1 - _NEVER_CERTAIN)
