"""Where each square of a foreign file stands, and the corners that the file lacks."""

from collections.abc import Sequence

from parlour_boards.design.specials import SPECIALS
from parlour_boards.files.foreign.kinds import Kind
from parlour_boards.files.foreign.squares import Square
from parlour_boards.files.notes import Notes, quoted, spans, unreadable
from parlour_protocol.boards.actions import MAX_POSITIONS

_CORNERS: dict[Kind, str] = dict(
    zip(("start", "jail", "vacation", "go_to_jail"), (tile.title for tile in SPECIALS.values()), strict=True)
)
_CLASSIC: dict[Kind, tuple[int, ...]] = {
    "street": (1, 3, 6, 8, 9, 11, 13, 14, 16, 18, 19, 21, 23, 24, 26, 27, 29, 31, 32, 34, 37, 39),
    "station": (5, 15, 25, 35),
    "utility": (12, 28),
}


class Track:
    """The squares by position, with the start at 0."""

    def __init__(self, squares: Sequence[Square], notes: Notes) -> None:
        self.notes = notes
        self.squares: dict[int, Square] = {}
        # Which position each of the file's own numbers became, for the cards that name one.
        self.renumbered: dict[int, int] = {}
        self.length = 4
        is_partial = not any(square.kind in (*_CORNERS, "parking", "blank") for square in squares)
        numbers = self._numbers(squares)
        if is_partial and (numbers is None or (min(numbers) < 2 and _is_run(numbers))):
            places = self._spread(squares, numbers)
        else:
            if numbers is None:
                notes.warn("No positions are given, so the squares stand in the order of the file")
            places = self._from_start(squares, numbers or range(len(squares)), numbers is not None)
        for square, number, place in zip(squares, numbers or places, places, strict=True):
            if place >= MAX_POSITIONS:
                raise unreadable(f"a board has only {MAX_POSITIONS} positions", square.where)
            if numbers is None or (is_partial and place != number):
                square.filled["position"] = place
            square.place, self.squares[place], self.renumbered[number] = place, square, place
        self.length = max(max(places) + 1, self.length)
        if is_partial:
            self.length = min(-(-self.length // 4) * 4, MAX_POSITIONS)
        self._add_corners()
        if gaps := [place for place in range(self.length) if place not in self.squares]:
            notes.warn(
                f"The track has gaps: nothing stands at {spans(gaps)}. Fill them, or allow gaps in the game"
            )

    def _numbers(self, squares: Sequence[Square]) -> list[int] | None:
        field = "position" if any("position" in square.fields for square in squares) else "number"
        if field == "number" and not all(field in square.fields for square in squares):
            return None
        taken: dict[int, Square] = {}
        for square in squares:
            if (cell := square.fields.get(field)) is None:
                raise unreadable(
                    f"{quoted(square.title)} has no position, though other squares have", square.where
                )
            number = cell.integer(self.notes)
            if not 0 <= number <= MAX_POSITIONS:
                if field == "number":
                    self.notes.warn("The squares' numbers are too large for positions, and were dropped")
                    return None
                raise unreadable(f"{number} is not a position from 0 to {MAX_POSITIONS - 1}", cell.where)
            if (first := taken.setdefault(number, square)) is not square:
                raise unreadable(f"position {number} is also given in {first.where}", cell.where)
        return list(taken)

    def _spread(self, squares: Sequence[Square], numbers: list[int] | None) -> list[int]:
        """Places for a bare list of properties."""
        if numbers:
            self.notes.warn("The positions leave no room for other squares, so they only give the order")
        order = sorted(range(len(squares)), key=lambda n: numbers[n] if numbers else n)
        kinds = [square.kind for square in squares]
        if "street" in kinds and all(kinds.count(kind) == len(_CLASSIC.get(kind, ())) for kind in set(kinds)):
            self.notes.warn("The file lists only properties, so they took their usual places on 40 squares")
            usual = {kind: iter(places) for kind, places in _CLASSIC.items()}
            placed = {n: next(usual[kinds[n]]) for n in order}
        else:
            self.notes.warn("The file has no corners, so its squares stand in order between new ones")
            side = -(-len(squares) // 4) + 1
            self.length = 4 * side
            placed = dict(zip(order, (place for place in range(4 * side) if place % side), strict=False))
        return [placed[n] for n in range(len(squares))]

    def _from_start(self, squares: Sequence[Square], numbers: Sequence[int], are_given: bool) -> list[int]:
        lowest, first = min(zip(numbers, squares, strict=True), key=lambda pair: pair[0])
        start = min(
            (n for n, square in zip(numbers, squares, strict=True) if square.kind == "start"), default=None
        )
        if start is None and lowest < 2 and first.kind == "blank":
            self.notes.warn(f"{quoted(first.title)} comes first, so it was taken for the start", first.where)
            first.kind, start = "start", lowest
        if start is None:
            if not are_given:
                return [number + 1 for number in numbers]
            if lowest == 0:
                raise unreadable(f"position 0 is the start's, but holds {quoted(first.title)}", first.where)
            # Counted from 0, a four-sided track never ends on a multiple of four.
            start = int(lowest > 1 and max(numbers) % 4 == 0)
            lowest = start
        if start == lowest:
            if start:
                self.notes.warn(f"Positions count from {start}, so each was lowered by {start}")
            return [number - start for number in numbers]
        if not _is_run(numbers):
            raise unreadable(
                f"the start is at {start}, but {quoted(first.title)} comes before it", first.where
            )
        self.notes.warn("The start is not the first square, so the track was turned to put it at 0")
        return [(number - start) % len(numbers) for number in numbers]

    def _add_corners(self) -> None:
        present = {"vacation" if s.kind == "parking" else s.kind for s in self.squares.values()}
        has_jail_twice = sum(square.kind == "jail" for square in self.squares.values()) == 2
        for side, (kind, title) in enumerate(_CORNERS.items()):
            if kind in present:
                continue
            place = side * self.length // 4
            there = self.squares.get(place)
            is_free = there and there.kind == "blank" and there.basis != "mapped"
            if there and (is_free or (there.kind == "jail" and has_jail_twice and side == 3)):
                self.notes.warn(
                    f"{quoted(there.title)} stands at a corner, so it acts as {title!r}", there.where
                )
                there.kind, there.filled["type"] = kind, kind
                continue
            if there and kind == "jail":
                # No game can be played without a jail, so any free square will do.
                free = (p for p in range(self.length) if p not in self.squares)
                place = min(free, key=lambda p: abs(p - self.length // 4), default=place)
            if place in self.squares:
                self.notes.warn(f"The file has no {title!r}, and its corner, {place}, is taken")
            else:
                self.notes.warn(f"The file has no {title!r}, so one was put at {place}")
                self.squares[place] = Square(f"position {place}", {}, {}, title, kind, place=place)
                self.squares[place].filled = {"name": title, "type": kind, "position": place}


def _is_run(numbers: Sequence[int]) -> bool:
    return max(numbers) - min(numbers) + 1 == len(numbers)
