"""Compares where rolls end in real games with the analysis, under the `short` jail policy.

A game differs from the chain in four ways, which are met so:

- Tokens begin on the start, and stop at a bankruptcy, which favours dear squares. So each token is rolled
  on alone after its game, by the game's own rules, until a turn ends on the start. Its path is then made of
  whole trips from the start to the start, and such trips hold each square in its long-run share.
- A kept jail card is out of its deck. So the analysis is also run on decks that hold the jail card only as
  often as the games drew it.
- A bot that cannot pay the fine tries for a double. The tries that leave it in jail are not counted.
  Those that free it are, which slightly favours the squares an even number of steps from the jail.
- One token's rolls are not independent, but games are. So standard errors are taken between games.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from parlour_boards.design.analysis import analyse
from parlour_boards.design.playable_board import PlayableBoard
from parlour_boards.game import events as e
from parlour_boards.game import movement
from parlour_boards.game.state import BoardsState, Token, evolve
from parlour_engine.core.events import Event
from parlour_engine.core.rules import Context, Script

Shares = NDArray[np.float64]

# How finely a jail card's share of its deck is set.
_COPIES = 200


@dataclass(frozen=True)
class Comparison:
    """Percentages for each square, and last for being in jail."""

    observed: Shares
    error: Shares
    expected: Shares

    @property
    def deviations(self) -> Shares:
        """Observed less expected, in standard errors.

        It is 0 for a square that no roll reached, or should.
        """
        return (self.observed - self.expected) / np.maximum(self.error, 1e-6)


class Landings:
    """Counts where rolls end, game by game."""

    def __init__(self, board: PlayableBoard) -> None:
        self._board = board
        self._played: list[Shares] = []
        self._completed: list[Shares] = []
        self._draws: Counter[tuple[str, int]] = Counter()
        self.failed_tries = 0

    @property
    def rolls(self) -> tuple[int, int]:
        """As played, and with every token rolled on to the start."""
        return int(np.sum(self._played)), int(np.sum(self._completed))

    def add(self, events: Sequence[Event], state: BoardsState, seed: str) -> None:
        """A finished game's events, its last state and its seed."""
        self._played.append(played := self._count(events))
        self._completed.append(played + self._count(_rolled_on(state, events, Context(0, seed, (), seed))))

    def as_played(self) -> Comparison:
        return _compare(self._played, self._board)

    def completed(self) -> Comparison:
        return _compare(self._completed, self._board)

    def completed_with_decks_as_drawn(self) -> Comparison:
        decks = {}
        for name, cards in self._board.decks.items():
            kept = {number for number, card in enumerate(cards) if card.action.type == "jail_card"}
            usual = np.mean([self._draws[name, n] for n in range(len(cards)) if n not in kept]) or 1
            decks[name] = [
                card
                for number, card in enumerate(cards)
                for _ in range(
                    round(_COPIES * self._draws[name, number] / usual) if number in kept else _COPIES
                )
            ]
        return _compare(
            self._completed, PlayableBoard(self._board.layout.model_copy(update={"decks": decks}))
        )

    def _count(self, events: Sequence[Event]) -> Shares:
        counts, is_held = np.zeros(self._board.length + 1), False
        for event in events:
            match event:
                case e.JailTryFailed() | e.PlayerFreed() | e.DiceRolled():
                    is_held = isinstance(event, e.JailTryFailed)
                case e.CardDrawn():
                    self._draws[event.deck, event.card] += 1
                case e.RollEnded() if is_held:
                    self.failed_tries += 1
                case e.RollEnded():
                    counts[-1 if event.in_jail else event.position] += 1
        return counts


def _rolled_on(state: BoardsState, events: Sequence[Event], context: Context) -> list[Event]:
    """Extra rolls for each token, with unlimited cash, until one of its turns ends on the start."""
    play = Script(state, evolve, context)
    for seat in range(len(state.tokens)):
        doubles, end = 0, e.RollEnded(seat, 0, in_jail=False)
        for event in events:
            if isinstance(event, e.DiceRolled) and event.seat == seat:
                doubles = doubles + 1 if event.again else 0
            elif isinstance(event, e.RollEnded) and event.seat == seat:
                end, doubles = event, 0 if event.in_jail else doubles
        position = end.position
        while position or doubles:
            tokens = (Token(cash=10**9, position=position),) * len(state.tokens)
            play.state = replace(
                play.state, tokens=tokens, holdings={}, offers=(), seat=seat, doubles=doubles
            )
            movement.roll(play)
            position = play.state.tokens[seat].position
            doubles = play.state.doubles if play.state.must_roll else 0
    return play.events


def _compare(games: Sequence[Shares], board: PlayableBoard) -> Comparison:
    counts = np.array(games)
    rolls = counts.sum(axis=1, keepdims=True)
    shares = counts.sum(axis=0) / rolls.sum()
    spread = ((counts - rolls * shares) ** 2).sum(axis=0) * len(games) / max(1, len(games) - 1)
    analysis = analyse(board, "short")
    expected = np.array([*analysis.landing, analysis.in_jail])
    return Comparison(100 * shares, 100 * np.sqrt(spread) / rolls.sum(), expected)
