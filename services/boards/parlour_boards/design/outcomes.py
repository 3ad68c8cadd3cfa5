"""The probability of each place where a square's action can leave a player. Cards are drawn independently."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal, NamedTuple

from parlour_boards.design.playable_board import MAX_CARD_DEPTH, PlayableBoard
from parlour_protocol.boards import actions as a
from parlour_protocol.errors import Code, Refusal

# About two seconds' work. An ordinary board of the largest size needs a hundredth of it.
_MOST_STEPS = 2_000_000


class End(NamedTuple):
    """Where an action leaves a player. One who has `moved` then lands on that square."""

    how: Literal["stayed", "moved", "jailed"]
    place: int


Odds = dict[End, float]


class Budget:
    """A limit on the work of following one board's actions."""

    def __init__(self) -> None:
        self._left = _MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Refusal(Code.TOO_LARGE, "The board's cards and actions combine in too many ways to follow.")


class Outcomes:
    """Works out each square's outcomes. `chance_of` says how likely a condition is to hold."""

    def __init__(
        self, board: PlayableBoard, chance_of: Callable[[a.Condition], float], budget: Budget
    ) -> None:
        self._board = board
        self._chance_of = chance_of
        self._budget = budget
        self._draws: dict[tuple[str, End, int], Odds] = {}

    def of_square(self, place: int) -> Odds:
        return self._after(self._board.squares[place].action, End("stayed", place), 0)

    def _after(self, action: a.Nestable | None, at: End, depth: int) -> Odds:
        match action if at.how != "jailed" else None:
            case a.SendToJail() as order if (jail := self._board.jail(order)) is not None:
                return {End("jailed", jail): 1}
            case (a.MoveTo() | a.MoveBy() | a.MoveToNearest()) as move if steps := self._board.steps(
                at.place, move
            ):
                return {End("moved", (at.place + steps) % self._board.length): 1}
            case a.DrawCard(deck=deck) if depth < MAX_CARD_DEPTH and (cards := self._board.decks.get(deck)):
                if (deck, at, depth) not in self._draws:
                    drawn = [(1 / len(cards), self._after(card.action, at, depth + 1)) for card in cards]
                    self._draws[deck, at, depth] = self._mixed(drawn)
                return self._draws[deck, at, depth]
            case a.Sequence(actions=actions):
                odds: Odds = {at: 1}
                for part in actions:
                    odds = self._mixed(
                        [(share, self._after(part, end, depth)) for end, share in odds.items()]
                    )
                return odds
            case a.If() as fork:
                share = self._chance_of(fork.condition)
                branches = ((share, fork.then), (1 - share, fork.otherwise))
                return self._mixed(
                    [(share, self._after(part, at, depth)) for share, part in branches if share]
                )
        return {at: 1}

    def _mixed(self, parts: list[tuple[float, Odds]]) -> Odds:
        mixed: Odds = defaultdict(float)
        for weight, odds in parts:
            self._budget.spend(len(odds))
            for end, share in odds.items():
                mixed[end] += weight * share
        return mixed
