"""A bot that scores each legal turn by the position that it leaves. It knows only its seat's view."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from parlour_jackaroo.game.cards import Card
from parlour_jackaroo.game.moves import Layout, Leg
from parlour_jackaroo.game.rulesets import RULESETS, Ruleset
from parlour_jackaroo.game.track import BASE, COLOR_OF, HOME, MARBLES
from parlour_protocol.jackaroo import Burn, Color, JackarooCardView, JackarooView, Play

# Scores, measured in steps along the ring.
_ON_THE_BOARD = 14
_IN_THE_LANE = 14
_HOME = 30
_ANOTHER_TURN = 7
_AN_ATTACK = 5
_A_WIN = 10_000
# The share of a marble's worth that is at risk from each rival within a card's reach behind it.
_RISK = 0.1
_REACH = 13


def choose(view: JackarooView, seat: int, legal: Sequence[Play | Burn], random: Random) -> Play | Burn:
    if len(legal) == 1:
        return legal[0]
    evaluator = _Evaluator(view, seat)
    return max(legal, key=lambda turn: evaluator.score(turn) + random.random() / 10)


class _Evaluator:
    """The evaluation function, from one seat's side."""

    def __init__(self, view: JackarooView, seat: int) -> None:
        self._ruleset = RULESETS[view.ruleset]
        self._layout = Layout(self._ruleset, {name: marble.position for name, marble in view.marbles.items()})
        player = view.players[seat]
        self._side = self._layout.side(player.color)
        # With several rivals, hurting one helps the others as much as us.
        self._rival_weight = len(self._side) / (len(view.players) - len(self._side))
        self._cost = {card.id: self._worth_keeping(card) for card in player.hand}
        self._victim_holds_a_card = bool(view.players[(seat + 1) % len(view.players)].hand)
        self._rivals = [
            self._ruleset.track.ring_index[cell]
            for marble, cell in self._layout.marbles.items()
            if COLOR_OF[marble] not in self._side and cell in self._ruleset.track.ring_index
        ]

    def score(self, turn: Play | Burn) -> float:
        cost = self._cost[turn.card_id]
        if turn.type == "BURN":
            return -cost
        if turn.moves[0].type == "force_discard":
            return _AN_ATTACK * self._victim_holds_a_card - cost
        layout = self._layout
        changes: dict[str, str] = {}
        for move in turn.moves:
            captured = tuple(move.killed_marble_ids or ())
            leg = Leg(
                move.type,
                move.marble_id or "",
                move.target_position or "",
                None,
                captured,
                move.swap_target_marble_id,
            )
            changes |= layout.changes(leg)
        return self._gain(changes) + _ANOTHER_TURN * layout.earns_bonus(leg) - cost

    def _gain(self, changes: Mapping[str, str]) -> float:
        before = self._layout.marbles
        gain = sum(
            self._worth(marble, cell) - self._worth(marble, before[marble])
            for marble, cell in changes.items()
        )
        for marble, cell in changes.items():
            if cell == HOME or cell in self._ruleset.track.lane_cells:
                color = COLOR_OF[marble]
                if Layout(self._ruleset, {**before, **changes}).has_won(color):
                    return _A_WIN if color in self._side else -_A_WIN
        return gain

    def _worth(self, marble: str, cell: str) -> float:
        color, track = COLOR_OF[marble], self._ruleset.track
        worth = _progress(self._ruleset, color, cell)
        if color not in self._side:
            return -self._rival_weight * worth
        if cell in track.ring_index and not self._ruleset.is_safe(marble, cell):
            index, length = track.ring_index[cell], len(track.ring)
            return worth * (1 - _RISK) ** sum(
                0 < (index - rival) % length <= _REACH for rival in self._rivals
            )
        return worth

    def _worth_keeping(self, card: JackarooCardView) -> float:
        assert card.suit != "hidden"
        assert card.rank != "hidden"
        power = self._ruleset.power(Card(card.id, card.suit, card.rank))
        if power.leaves_base and any(
            self._layout.marbles[marble] == BASE for color in self._side for marble in MARBLES[color]
        ):
            return 8
        # Otherwise a card is worth part of what it would do on a later turn.
        return 5 if power.swaps or power.splits or -4 in power.steps else max(power.steps, default=4) / 3


@cache
def _progress(ruleset: Ruleset, color: Color, cell: str) -> int:
    track = ruleset.track
    length = len(track.ring)
    if cell == BASE:
        return 0
    if cell == HOME:
        return _ON_THE_BOARD + length + _HOME
    if cell in track.lane_cells:
        # Marbles that rest in the lane must go deep, to leave room for the others.
        depth = track.lane[color].index(cell)
        return _ON_THE_BOARD + length + _IN_THE_LANE + (0 if ruleset.has_home else 5 * depth)
    return (
        _ON_THE_BOARD + length - (track.ring_index[track.entrance[color]] - track.ring_index[cell]) % length
    )
