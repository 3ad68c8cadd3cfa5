"""The long-run share of rolls that end on each square, from a Markov chain, and what that earns."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise, product

import numpy as np
from numpy.typing import NDArray

from parlour_boards.design.outcomes import Budget, Outcomes
from parlour_boards.design.playable_board import HOTEL, MAX_LANDINGS, Deed, PlayableBoard
from parlour_protocol.boards import actions as a
from parlour_protocol.boards.documents import Analysis, Level, PropertyAnalysis
from parlour_protocol.boards.requests import JailPolicy

Matrix = NDArray[np.float64]

# By total, and whether it is a double: how many of the 36 throws give it.
_ROLLS = Counter((first + second, first == second) for first, second in product(range(1, 7), repeat=2))
_MEAN_ROLL = 7
_TRIES = 3
_ASSUMED_CASH = 1500
# The probability of restarting at the start, which makes the solution unique even on a board with traps.
_RESTART = 1e-10


def analyse(board: PlayableBoard, jail: JailPolicy) -> Analysis:
    landing, in_jail = _Chain(board, jail).shares()
    assumptions = [
        "Cards are drawn independently, and a jail card is never kept.",
        f"A utility's rent is taken at the mean roll of {_MEAN_ROLL}, and cards do not multiply rents.",
    ]
    if any(condition.type in ("cash_at_least", "owns_at_least") for condition in _conditions(board)):
        assumptions.append(f"Conditions are judged for a player who has {_ASSUMED_CASH} and owns nothing.")
    if board.gaps:
        assumptions.append("Empty positions are blank squares.")
    return Analysis(
        jail=jail,
        landing=[round(100 * share, 6) for share in landing],
        in_jail=round(100 * in_jail, 6),
        properties=[
            PropertyAnalysis(
                position=place,
                title=board.squares[place].title,
                group=deed.group,
                levels=[
                    _level(*terms, landing[place]) for terms in _rent_levels(deed, len(board.sets[place]))
                ],
            )
            for place, deed in board.deeds.items()
        ],
        assumptions=assumptions,
    )


class _Chain:
    """The Markov chain.

    A state is a square and the doubles just rolled, or a jail and the tries made to leave it.
    """

    def __init__(self, board: PlayableBoard, policy: JailPolicy) -> None:
        self._board = board
        self._policy = policy
        self._length = board.length
        self._conditions = _conditions(board)
        self._budget = Budget()
        self._settled: dict[tuple[float, ...], Matrix] = {}

    def shares(self) -> tuple[list[float], float]:
        length, jails = self._length, self._board.jails
        plain, doubles = self._rolls(is_double=False), self._rolls(is_double=True)
        # Blocks of states, in order: free after no, one and two doubles; jailed after no, one and two tries.
        edges = list(accumulate([0, *[length] * 3, *[len(jails)] * _TRIES]))
        blocks = [slice(start, end) for start, end in pairwise(edges)]
        free, jailed = blocks[:3], blocks[3:]
        step = np.zeros((edges[-1], edges[-1]))

        def add(origin: slice, rolled: Matrix, doubles_after: int) -> None:
            step[origin, free[doubles_after]] += rolled[:, :length]
            step[origin, jailed[0]] += rolled[:, length:]

        for count, origin in enumerate(free):
            add(origin, plain, 0)
            if count < 2 or not jails:
                add(origin, doubles, (count + 1) % 3)
            else:
                step[origin, jailed[0].start] += 1 / 6
        for tries, origin in enumerate(jailed):
            # A double that frees the player earns no further roll; one after paying does.
            add(origin, doubles[jails], 1 if self._policy == "short" else 0)
            if self._policy == "short" or tries == _TRIES - 1:
                add(origin, plain[jails], 0)
            else:
                step[origin, jailed[tries + 1]] += np.eye(len(jails)) * 5 / 6

        begin = np.zeros(len(step))
        begin[0] = 1
        visits = np.maximum(np.linalg.solve((np.eye(len(step)) - (1 - _RESTART) * step).T, begin), 0)
        visits /= visits.sum()
        return visits[: 3 * length].reshape(3, length).sum(axis=0).tolist(), float(visits[3 * length :].sum())

    def _rolls(self, is_double: bool) -> Matrix:
        """The transition matrix of a roll.

        Its rows are squares, and its columns the squares and then the jails.
        """
        rolled = np.zeros((self._length, self._length + len(self._board.jails)))
        for (total, double), throws in _ROLLS.items():
            if double == is_double:
                rolled += np.roll(self._landings(total, double), -total, axis=0) * (throws / 36)
        return rolled

    def _landings(self, total: int, is_double: bool) -> Matrix:
        chance_of = partial(_holds, total, is_double)
        # Rolls that no condition on the board tells apart share one matrix.
        alike = tuple(map(chance_of, self._conditions))
        if alike not in self._settled:
            self._settled[alike] = self._settle(Outcomes(self._board, chance_of, self._budget))
        return self._settled[alike]

    def _settle(self, outcomes: Outcomes) -> Matrix:
        length, jails = self._length, self._board.jails
        stops, moves = np.zeros((length, length + len(jails))), np.zeros((length, length))
        for place in range(length):
            for end, share in outcomes.of_square(place).items():
                column = length + jails.index(end.place) if end.how == "jailed" else end.place
                (moves if end.how == "moved" else stops)[place, column] += share
        movers = moves.any(axis=1)
        settled = np.eye(*stops.shape)
        for _ in range(MAX_LANDINGS):
            onward = moves[movers] @ settled
            settled = stops.copy()
            settled[movers] += onward
        return settled


def _conditions(board: PlayableBoard) -> list[a.Condition]:
    actions = [square.action for square in board.squares]
    actions += (card.action for cards in board.decks.values() for card in cards)
    return list(
        {part.condition: None for action in actions for part in a.parts(action) if isinstance(part, a.If)}
    )


def _holds(total: int, is_double: bool, condition: a.Condition) -> float:
    if condition.type == "rolled_doubles":
        return float(is_double)
    has = {"roll_at_least": total, "cash_at_least": _ASSUMED_CASH, "owns_at_least": 0}[condition.type]
    return float(has >= condition.value)


def _rent_levels(deed: Deed, in_set: int) -> Iterator[tuple[str, int, int]]:
    """Each level's name, its rent, and all that has been spent on this square to reach it."""
    if deed.kind != "street":
        for owned in range(1, min(in_set, len(deed.rents)) + 1):
            yield (
                f"{owned} owned",
                deed.rent_for(owned) * (_MEAN_ROLL if deed.kind == "utility" else 1),
                deed.price,
            )
        return
    yield "base", deed.rents[0], deed.price
    yield "full set", 2 * deed.rents[0], deed.price
    cost = deed.price
    for level in range(1, HOTEL + 1):
        cost += deed.cost_of(level)
        yield "hotel" if level == HOTEL else f"{level} house{'s' * (level > 1)}", deed.rents[level], cost


def _level(name: str, rent: int, cost: int, share: float) -> Level:
    expected = round(rent * share, 6)
    payback = round(cost / expected, 1) if expected else None
    return Level(level=name, rent=rent, cost=cost, expected_rent=expected, payback_rolls=payback)
