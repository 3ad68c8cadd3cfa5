"""One list of squares, from a JSON file that spreads them over several."""

from collections import Counter
from dataclasses import replace

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import columns, kinds
from parlour_boards.files.foreign.columns import Record
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.notes import Notes, quoted, unreadable
from parlour_boards.files.table import Row
from parlour_boards.files.words import normalised


def joined(listings: list[list[Row]], order: list[Cell], survey: Survey) -> list[Record]:
    """Merges the lists into the longest.

    Another's entry adds to the square that it names, or else is a new square.
    """
    classified = [columns.classify(rows, "field", survey) for rows in listings]
    leading = max(classified, key=len)
    names = Counter(record.text("name") for record in leading)
    named = {record.text("name"): record for record in leading if names[record.text("name")] == 1}
    named.pop("", None)
    linked = {record.text("link"): record for record in leading if "link" in record.fields}
    squares = []
    for records in classified:
        for record in records:
            same = linked.get(record.text("id") or record.text("number")) or named.get(record.text("name"))
            if records is leading or same is None or _stand_apart(same, record):
                squares.append(record)
            else:
                _merge(same, record)
    return _ordered(squares, order, survey.notes) if order else squares


def _stand_apart(one: Record, other: Record) -> bool:
    return len({one.text("position"), other.text("position")} - {""}) == 2


def _merge(square: Record, more: Record) -> None:
    square.spare |= more.spare
    for name, cell in more.fields.items():
        if (
            name not in ("id", "number")
            and square.fields.setdefault(name, cell).value != cell.value
            and name != "type"
        ):
            cause = f"it differs from {square.fields[name].where}, which is of the same square"
            raise unreadable(cause, cell.where)


def _ordered(squares: list[Record], order: list[Cell], notes: Notes) -> list[Record]:
    """The squares in track order. `order` names them in turn, and may name one many times."""
    keys = [{normalised(square.text(name)) for name in ("id", "name", "number")} for square in squares]
    if all("position" in square.fields for square in squares):
        places = [square.fields["position"].integer(notes) for square in squares]
        first = int(min(places) > 0 and max(places) == len(order))
        at = dict(zip(places, keys, strict=True))
        for n, cell in enumerate(order, first):
            if normalised(cell.text()) not in at.get(n, ()):
                notes.warn(
                    "The list of the track differs from the squares' positions, which were kept", cell.where
                )
        return squares
    index = {key: n for n, names in enumerate(keys) for key in names if key}
    track = []
    unplaced = dict(enumerate(squares))
    for place, cell in enumerate(order):
        if (named := index.get(normalised(cell.text()))) is not None:
            square = squares[named]
            unplaced.pop(named, None)
        elif kinds.of_name(cell.text()):
            square = Record(cell.where, {"name": cell}, {})
        else:
            raise unreadable(f"no square has the id or name {quoted(cell.value)}", cell.where)
        track.append(replace(square, fields=square.fields | {"position": Cell(place, cell.where)}))
    for square in unplaced.values():
        notes.warn("A square that the track does not list was dropped", square.where)
    return track
