"""Where the marbles stand, and every way in which a card may move them."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from parlour_jackaroo.game.cards import Power
from parlour_jackaroo.game.rulesets import Ruleset
from parlour_jackaroo.game.track import BASE, COLOR_OF, COLORS, HOME, MARBLES
from parlour_protocol.jackaroo import Color, MoveType

SEVEN = 7


class Leg(Struct, frozen=True):
    """One marble's move. `other` is the marble that a swap trades places with."""

    type: MoveType
    marble: str
    target: str
    steps: int | None = None
    captured: tuple[str, ...] = ()
    other: str | None = None


class Layout:
    """The marbles' positions, and the move generator for them."""

    def __init__(self, ruleset: Ruleset, marbles: Mapping[str, str]) -> None:
        self.ruleset = ruleset
        self.marbles = marbles
        self._track = ruleset.track
        self._occupants: dict[str, str] | None = None

    @property
    def _on(self) -> dict[str, str]:
        """The marble on each cell. Most layouts are never asked."""
        if self._occupants is None:
            self._occupants = {cell: it for it, cell in self.marbles.items() if cell not in (BASE, HOME)}
        return self._occupants

    def side(self, color: Color) -> tuple[Color, ...]:
        """The colours that win together with this one, itself first."""
        partner = COLORS[COLORS.index(color) - 2]
        return (color, partner) if self.ruleset.has_partners and len(self.marbles) == 16 else (color,)

    def is_finished(self, color: Color) -> bool:
        finish = (HOME,) if self.ruleset.has_home else self._track.lane[color]
        at, (a, b, c, d) = self.marbles, MARBLES[color]
        return at[a] in finish and at[b] in finish and at[c] in finish and at[d] in finish

    def has_won(self, color: Color) -> bool:
        return self.is_finished(color) and self.is_finished(self.side(color)[-1])

    def resting_place(self, leg: Leg) -> str:
        is_home = self.ruleset.has_home and leg.target == self._track.lane[COLOR_OF[leg.marble]][-1]
        return HOME if is_home else leg.target

    def changes(self, leg: Leg) -> dict[str, str]:
        moved = dict.fromkeys(leg.captured, BASE)
        if leg.other:
            moved[leg.other] = self.marbles[leg.marble]
        moved[leg.marble] = self.resting_place(leg)
        return moved

    def after(self, leg: Leg) -> "Layout":
        return Layout(self.ruleset, {**self.marbles, **self.changes(leg)})

    def earns_bonus(self, leg: Leg) -> bool:
        captures = any(COLOR_OF[marble] != COLOR_OF[leg.marble] for marble in leg.captured)
        return self.ruleset.has_bonuses and (captures or self.resting_place(leg) == HOME)

    def plays(self, color: Color, power: Power) -> Iterator[tuple[Leg, ...]]:
        """Every whole use of a card that moves a marble."""
        if not power.splits:
            yield from ((leg,) for leg in self.legs(color, power))
            return
        for steps in range(SEVEN, 0, -1):
            for first, seconds in self.splits(color, steps):
                yield from ((first, second) for second in seconds) if seconds else [(first,)]

    def splits(self, color: Color, steps: int) -> Iterator[tuple[Leg, list[Leg]]]:
        """Each first leg of this length, with the second legs that may follow it."""
        for first in self.legs(color, Power((steps,))):
            seconds = self.after(first).second_legs(color, first.marble, SEVEN - steps)
            if seconds or steps == SEVEN or not self.ruleset.whole_sevens:
                yield first, seconds

    def second_legs(self, color: Color, first_marble: str, steps: int) -> list[Leg]:
        legs = self.legs(color, Power((steps,))) if steps else []
        return [leg for leg in legs if leg.marble != first_marble] if self.ruleset.whole_sevens else legs

    def legs(self, color: Color, power: Power) -> list[Leg]:
        if self.ruleset.has_partners and self.is_finished(color):
            color = self.side(color)[-1]
        legs: list[Leg] = []
        for marble in self.marbles if power.moves_anyone else MARBLES[color]:
            cell = self.marbles[marble]
            if cell == BASE:
                legs += self._exits(marble) if power.leaves_base else ()
            elif cell != HOME:
                legs += self._swaps(marble, cell) if power.swaps else self._walks(marble, cell, color, power)
        return legs

    def _exits(self, marble: str) -> list[Leg]:
        start = self._track.start[COLOR_OF[marble]]
        captured = self.ruleset.captures(COLOR_OF[marble], (start,), self._on, sweeps=False)
        return [] if captured is None else [Leg("base_exit", marble, start, None, tuple(captured))]

    def _walks(self, marble: str, cell: str, mover: Color, power: Power) -> Iterator[Leg]:
        ruleset, color = self.ruleset, COLOR_OF[marble]
        lane = None if color != mover and ruleset.carries_past_lane else color
        for steps in power.steps:
            path = self._track.path(cell, steps, lane)
            if path and ruleset.may_move(marble, cell, steps, is_own=color == mover):
                captured = ruleset.captures(color, path, self._on, power.sweeps)
                if captured is not None:
                    kind: MoveType = "kill_path" if power.sweeps else "standard"
                    yield Leg(kind, marble, path[-1], abs(steps), tuple(captured))

    def _swaps(self, marble: str, cell: str) -> Iterator[Leg]:
        for target, other in self._on.items() if cell in self._track.ring_index else ():
            if COLOR_OF[other] != COLOR_OF[marble] and not self.ruleset.is_safe(other, target):
                yield Leg("swap", marble, target, other=other)
