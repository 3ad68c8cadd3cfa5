"""One list of squares, from a JSON file that spreads them over several."""

from collections import Counter
from dataclasses import dataclass

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import columns, kinds
from parlour_boards.files.foreign.columns import Fields
from parlour_boards.files.foreign.squares import text
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.table import Row
from parlour_boards.files.words import normalised

Found = list[tuple[str, Fields]]


@dataclass(frozen=True)
class Listing:
    path: str
    rows: list[Row]


def joined(listings: list[Listing], order: list[Cell], notes: Notes) -> Found:
    """Merges the lists into the longest.

    Another's entry adds to the square that it names, or else is a new square.
    """
    classified = [
        list(zip((row.where for row in each.rows), columns.classify(each.rows, "field", notes), strict=True))
        for each in listings
    ]
    leading = max(classified, key=len)
    titles = Counter(text(fields, "title") for _, fields in leading)
    named = {text(fields, "title"): fields for _, fields in leading if titles[text(fields, "title")] == 1}
    named.pop("", None)
    linked = {text(fields, "link"): fields for _, fields in leading if "link" in fields}
    squares: Found = []
    for found in classified:
        for where, fields in found:
            same = linked.get(text(fields, "id") or text(fields, "number")) or named.get(
                text(fields, "title")
            )
            if found is leading or same is None or _stand_apart(same, fields):
                squares.append((where, fields))
            else:
                _merge(same, fields)
    return _ordered(squares, order, notes) if order else squares


def _stand_apart(one: Fields, other: Fields) -> bool:
    return len({text(one, "position"), text(other, "position")} - {""}) == 2


def _merge(square: Fields, more: Fields) -> None:
    for name, cell in more.items():
        if (
            name not in ("id", "number")
            and square.setdefault(name, cell).value != cell.value
            and name != "type"
        ):
            raise unreadable(f"it differs from {square[name].where}, which is of the same square", cell.where)


def _ordered(squares: Found, order: list[Cell], notes: Notes) -> Found:
    """The squares in track order. `order` names them in turn, and may name one many times."""
    keys = [{normalised(text(fields, name)) for name in ("id", "title", "number")} for _, fields in squares]
    if all("position" in fields for _, fields in squares):
        places = [fields["position"].integer(notes) for _, fields in squares]
        first = int(min(places) > 0 and max(places) == len(order))
        at = dict(zip(places, keys, strict=True))
        for n, cell in enumerate(order, first):
            if normalised(cell.text()) not in at.get(n, ()):
                notes.warn(
                    "The list of the track differs from the squares' positions, which were kept", cell.where
                )
        return squares
    index = {key: n for n, names in enumerate(keys) for key in names if key}
    track: Found = []
    unplaced = dict(enumerate(squares))
    for place, cell in enumerate(order):
        if (named := index.get(normalised(cell.text()))) is not None:
            where, fields = squares[named]
            unplaced.pop(named, None)
        elif kinds.of_name(cell.text()):
            where, fields = cell.where, {"title": cell}
        else:
            raise unreadable(f"no square has the id or name {quoted(cell.value)}", cell.where)
        track.append((where, fields | {"position": Cell(place, cell.where)}))
    for where, _ in unplaced.values():
        notes.warn("A square that the track does not list was dropped", where)
    return track
