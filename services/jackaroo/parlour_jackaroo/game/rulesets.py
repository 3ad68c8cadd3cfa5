"""The two rulesets: their settings, and the few rules of blocking and capture in which they differ."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from parlour_jackaroo.game.cards import Card, Power
from parlour_jackaroo.game.track import COLOR_OF, Track
from parlour_protocol.jackaroo import Color, RulesetName

# The marble on each cell that has one.
Occupants = Mapping[str, str]

_SHARED = {
    **{str(number): Power((number,)) for number in (2, 3, 6, 8, 9)},
    "4": Power((-4,)),
    "5": Power((5,), moves_anyone=True),
    "7": Power((7,), splits=True),
    "10": Power((10,), attacks=True),
    "J": Power(swaps=True),
    "Q": Power((12,)),
    "K": Power((13,), leaves_base=True, sweeps=True),
}


class Ruleset(ABC):
    track: Track
    # By rank. Where red cards differ from black ones, they are listed as "red RANK".
    powers: Mapping[str, Power]
    # Each colour's first marble begins on its start.
    head_start: bool
    # The lane's last cell takes a marble off the board. Otherwise marbles rest in the lane.
    has_home: bool
    # A capture or a marble home earns a card and a turn, and an attacker plays again.
    has_bonuses: bool
    has_partners: bool
    must_move: bool
    # A 7 is spent to its last step, and its two legs are two marbles'.
    whole_sevens: bool
    # A marble moved by another player passes its lane by.
    carries_past_lane: bool
    # Each deal has an opening seat, which moves on with every shuffle.
    has_opener: bool

    def power(self, card: Card) -> Power:
        return (card.is_red and self.powers.get(f"red {card.rank}")) or self.powers[card.rank]

    @abstractmethod
    def is_safe(self, marble: str, cell: str) -> bool:
        """Whether a marble on this cell is safe from a swap. A ruleset may protect it from more."""

    @abstractmethod
    def captures(self, color: Color, path: Sequence[str], on: Occupants, sweeps: bool) -> list[str] | None:
        """What a marble of this colour captures by taking this path, or None if it may not take it."""

    @abstractmethod
    def may_move(self, marble: str, cell: str, steps: int, is_own: bool) -> bool: ...


class Quick(Ruleset):
    track = Track(52, entrance_before_start=1)
    powers = MappingProxyType(
        _SHARED
        | {
            "A": Power((1,), leaves_base=True),
            "2": Power((2,), leaves_base=True),
            "red J": Power((11,)),
            "red Q": Power(attacks=True),
        }
    )
    head_start = has_home = has_bonuses = True
    has_partners = must_move = whole_sevens = carries_past_lane = has_opener = False

    def is_safe(self, marble: str, cell: str) -> bool:
        return cell in self.track.safe

    def captures(self, color: Color, path: Sequence[str], on: Occupants, sweeps: bool) -> list[str] | None:
        hit = on.get(path[-1])
        if hit and COLOR_OF[hit] == color:
            return None
        swept = (
            [on[cell] for cell in path[:-1] if cell in on and cell not in self.track.safe] if sweeps else []
        )
        return [*swept, hit] if hit else swept

    def may_move(self, marble: str, cell: str, steps: int, is_own: bool) -> bool:
        return True


class Classic(Ruleset):
    track = Track(76, entrance_before_start=2)
    powers = MappingProxyType(_SHARED | {"A": Power((1, 11), leaves_base=True)})
    head_start = has_home = has_bonuses = False
    has_partners = must_move = whole_sevens = carries_past_lane = has_opener = True

    def is_safe(self, marble: str, cell: str) -> bool:
        return cell in self.track.lane_cells or cell == self.track.start[COLOR_OF[marble]]

    def captures(self, color: Color, path: Sequence[str], on: Occupants, sweeps: bool) -> list[str] | None:
        met = [(step, on[cell]) for step, cell in enumerate(path) if cell in on]
        if any(self.is_safe(marble, path[step]) for step, marble in met):
            return None
        if sweeps or not met:
            return [marble for _, marble in met]
        last = len(path) - 1
        passed = {(step, COLOR_OF[marble]) for step, marble in met if step != last}
        meets_own = any(COLOR_OF[marble] == color for _, marble in met)
        passes_pair = any((step + 1, other) in passed for step, other in passed)
        return None if meets_own or passes_pair else [marble for step, marble in met if step == last]

    def may_move(self, marble: str, cell: str, steps: int, is_own: bool) -> bool:
        if is_own:
            return steps > 0 or cell not in self.track.lane_cells
        return not self.is_safe(marble, cell)


RULESETS: dict[RulesetName, Ruleset] = {"quick": Quick(), "classic": Classic()}
