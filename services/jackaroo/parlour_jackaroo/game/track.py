"""A board's geometry. A position is a node's id, or BASE or HOME."""

from functools import cache
from itertools import pairwise

from parlour_protocol.jackaroo import Color

BASE = "BASE"
HOME = "HOME"
COLORS: tuple[Color, ...] = ("red", "blue", "yellow", "green")
LANE_LENGTH = 4

MARBLES = {color: tuple(f"{color}_m_{number}" for number in range(4)) for color in COLORS}
COLOR_OF = {marble: color for color, marbles in MARBLES.items() for marble in marbles}


def seat_colors(seats: int) -> tuple[Color, ...]:
    return COLORS if seats == 4 else COLORS[::2]


class Track:
    def __init__(self, ring_length: int, entrance_before_start: int) -> None:
        self.ring = tuple(f"node_{index}" for index in range(ring_length))
        self.ring_index = {node: index for index, node in enumerate(self.ring)}
        starts = {color: number * ring_length // 4 for number, color in enumerate(COLORS)}
        self.start = {color: self.ring[index] for color, index in starts.items()}
        self.entrance = {color: self.ring[index - entrance_before_start] for color, index in starts.items()}
        self.lane = {c: tuple(f"home_{c}_{cell + 1}" for cell in range(LANE_LENGTH)) for c in COLORS}
        self.lane_cells = frozenset(cell for lane in self.lane.values() for cell in lane)
        self.safe = self.lane_cells | set(self.start.values())

        self.before = {node: self.ring[index - 1] for index, node in enumerate(self.ring)}
        self.after = {before: node for node, before in self.before.items()}
        for color, lane in self.lane.items():
            self.before |= zip(lane, (self.entrance[color], *lane[:-1]), strict=True)
            self.after |= pairwise(lane)
        self.path = cache(self._path)

    def _path(self, origin: str, steps: int, lane: Color | None) -> tuple[str, ...]:
        """The cells stepped on, turning into that colour's lane if going forward; none if it overshoots."""
        cells, cell = [], origin
        for _ in range(abs(steps)):
            if steps < 0:
                cell = self.before[cell]
            elif lane and cell == self.entrance[lane]:
                cell = self.lane[lane][0]
            elif cell in self.after:
                cell = self.after[cell]
            else:
                return ()
            cells.append(cell)
        return tuple(cells)
