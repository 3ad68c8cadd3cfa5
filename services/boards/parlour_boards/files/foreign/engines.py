"""Other engines' JSON: finds the lists of squares and cards, however they are nested."""

from typing import Any

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import cards, kinds, lists
from parlour_boards.files.foreign.assembly import ParsedBoard, assemble
from parlour_boards.files.foreign.headings import match_field
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.grid import MAX_COLUMNS, MAX_ROWS
from parlour_boards.files.json_text import below
from parlour_boards.files.notes import listed, unreadable
from parlour_boards.files.table import Row
from parlour_boards.files.words import Vocabulary, normalised, words
from parlour_protocol.boards.definition import BoardFile

_HEADER = Vocabulary({"name": "name title boardname", "description": "description", "theme": "theme"})
_SQUARES = {"squares", "spaces", "tiles", "fields", "cells", "board", "layout", "order", "track", "positions"}
# These have names and positions too.
_NOT_SQUARES = {
    "players",
    "player",
    "tokens",
    "pieces",
    "users",
    "bots",
    "history",
    "log",
    "rules",
    "settings",
    "schema",
}
_ABOUT_THE_BOARD = {"", "board", "game", "meta", "metadata", "info", "data"}
_SINGLE_FIELDS = {"name", "type", "position", "group", "price", "description"}
_SQUARE_FIELDS = {"type", "position", "price", "rent", "rent_list"}

Hints = dict[str, Cell]
# Each entry of a list or an object: its index or key, its path and its value.
Entries = list[tuple[Any, str, Any]]


def read(value: object, path: str, name: str, survey: Survey) -> BoardFile:
    search = _Search(path, survey)
    search.visit(value, path, "", {})
    if not search.lists:
        search.take_unknown()
    if not search.lists:
        raise unreadable("it holds no list of squares, each with a name and a type, position or price", path)
    if search.dropped:
        survey.notes.warn(f"These parts of the file were dropped: {listed(search.dropped)}")
    survey.apply_mapping()
    records = lists.joined(search.lists, search.order, survey)
    return assemble(
        ParsedBoard({"name": name} | search.header, records, search.decks, search.dropped), survey
    )


def is_board(value: object) -> bool:
    """Whether an object that holds squares is a whole board.

    One with a colour is a group, and one with a side is a side.
    """
    if not isinstance(value, dict) or _has_field(value, {"group"}):
        return False
    tracks = [
        inner for key, inner in value.items() if normalised(key) in _SQUARES and isinstance(inner, list)
    ]
    return bool(tracks) and "side" not in map(normalised, value)


def is_square(value: object) -> bool:
    """Whether an object has a field that only a square has, and no squares inside it."""
    if not isinstance(value, dict) or len(value) > MAX_COLUMNS:
        return False
    if any(
        isinstance(v, list) and v and isinstance(v[0], dict) and _has_field(v[0], {"name"})
        for v in value.values()
    ):
        return False
    return _has_field(value, _SQUARE_FIELDS)


def _has_field(entry: dict[str, Any], fields: set[str]) -> bool:
    keys = [key for key, _ in zip(entry, range(MAX_COLUMNS), strict=False)]
    return any((found := match_field(key)) and found.field in fields for key in keys)


class _Search:
    def __init__(self, root: str, survey: Survey) -> None:
        self.root, self.survey, self.notes = root, survey, survey.notes
        self.header: dict[str, str] = {}
        self.lists: list[list[Row]] = []
        # Lists of objects with no key that we know, by path.
        self.unknown: dict[str, Entries] = {}
        self.order: list[Cell] = []
        self.decks: dict[str, list[Row]] = {}
        self.dropped: list[str] = []

    def visit(self, value: object, path: str, key: str, hints: Hints) -> None:
        self.notes.spend(1)
        if not isinstance(value, dict | list) or not value or normalised(key) in _NOT_SQUARES:
            self.dropped.append(path)
            return
        if len(value) > MAX_ROWS:
            raise unreadable(f"it has more than {MAX_ROWS:,} entries", path)
        steps: list[tuple[Any, Any]] = list(value.items() if isinstance(value, dict) else enumerate(value))
        entries = [(step, below(path, step), entry) for step, entry in steps]
        self.notes.spend(2 * sum(len(entry) for _, entry in steps if isinstance(entry, dict)))
        kind = kinds.of_type(key)
        if (
            isinstance(value, list)
            and kind in ("chance", "treasure", "card")
            and not _are_placed(value, kind)
        ):
            self._cards(entries, kind)
        elif (
            normalised(key) in _SQUARES
            and isinstance(value, list)
            and all(map(_is_reference, value))
            and not self.order
        ):
            self.order = [
                Cell(next(iter(e.values())) if isinstance(e, dict) else e, at) for _, at, e in entries
            ]
        elif _are_squares(value, key):
            self._squares(entries, key, path, hints)
        else:
            if len(entries) > 1 and all(_is_flat(entry) for _, entry in steps):
                self.unknown[path] = entries
            self._inside(value, entries, key, hints)

    def take_unknown(self) -> None:
        """Takes the longest list of objects for the squares, and those like it, to ask about their keys."""
        keys = {path: {key for *_, entry in each for key in entry} for path, each in self.unknown.items()}
        longest = max(self.unknown, key=lambda path: len(self.unknown[path]), default="")
        for path, entries in self.unknown.items():
            if path == longest or len(keys[path] & keys[longest]) > 1:
                self._squares(entries, "", path, {})
                self.dropped = [each for each in self.dropped if not each.startswith(path)]

    def _inside(self, value: object, entries: Entries, key: str, hints: Hints) -> None:
        """Visits a container's entries.

        An entry in a list of groups gives its name and its other plain values to its squares.
        """
        is_group = isinstance(value, dict) and key == "group"
        are_groups = bool({"groups", "sets", "colors", "colours", "monopolies"} & set(words(key)))
        plain = {s: Cell(e, at) for s, at, e in entries if is_group and not isinstance(e, dict | list)}
        hints = hints | {"group" if _HEADER.exact(s) == "name" else s: cell for s, cell in plain.items()}
        before = len(self.lists)
        for step, at, entry in entries:
            if isinstance(step, int):
                has_group = isinstance(entry, dict) and _has_field(entry, {"group"})
                self.visit(entry, at, "group" if are_groups or has_group else "", hints)
            elif step in plain or (
                normalised(key) in _ABOUT_THE_BOARD and self._take_header(step, entry, at)
            ):
                continue
            elif (are_groups or kinds.of_type(key) == "street") and isinstance(entry, dict | list):
                named = {} if kinds.of_type(step) == "street" else {"group": Cell(step, at)}
                self.visit(entry, at, "group" if isinstance(entry, dict) else step, hints | named)
            else:
                self.visit(entry, at, step, hints)
        if len(self.lists) == before:
            self.dropped += (cell.where for cell in plain.values())

    def _take_header(self, key: str, value: object, path: str) -> bool:
        name = _HEADER.exact(key)
        is_in_list = "[" in path.removeprefix(self.root)
        if not name or name in self.header or is_in_list or not isinstance(value, str) or not value.strip():
            return False
        self.header[name] = value.strip()
        return True

    def _squares(self, entries: Entries, key: str, path: str, hints: Hints) -> None:
        rows = []
        for step, at, entry in entries:
            if not isinstance(entry, dict):
                raise unreadable("it must be an object, as the other squares are", at)
            cells = self._cells(entry, at)
            given = {found.field for k, cell in cells if not cell.is_blank and (found := match_field(k))}
            extra = dict(hints)
            if isinstance(step, str):
                extra["#" if step.isdecimal() else "id" if "name" in given else "name"] = Cell(step, at)
            if kinds.of_type(key) not in (None, "street", "blank"):
                extra["type"] = Cell(key, path)
            cells += [
                (k, cell) for k, cell in extra.items() if (match_field(k) or (k,))[0] not in given - {"vague"}
            ]
            numbered = (
                (k, cell._replace(column=self.survey.number_of(k)))
                for pair in cells
                for k, cell in _spread(*pair)
            )
            rows.append(Row(at, list(numbered)))
        self.lists.append(rows)

    def _cards(self, entries: Entries, deck: str) -> None:
        for _, at, entry in entries:
            cells = self._cells(entry, at) if isinstance(entry, dict) else [("text", Cell(entry, at))]
            named = (
                kinds.of_type(str(cell.value))
                for k, cell in cells
                if cards.FIELDS.exact(k) in ("deck", "verb")
            )
            own = deck if deck != "card" else next((k for k in named if k in ("chance", "treasure")), None)
            if own is None:
                self.notes.warn("A card names no deck, and was put in the chance deck", at)
            self.decks.setdefault(own or "chance", []).append(Row(at, cells))

    def _cells(self, entry: dict[str, Any], path: str, prefix: str = "") -> list[tuple[str, Cell]]:
        """An object's fields.

        Nested objects are flattened, so {"rent": {"hotel": 250}} has the field "rent.hotel".
        """
        self.notes.spend(len(entry))
        cells = []
        for key, inner in entry.items():
            if isinstance(inner, dict) and not (key == "action" and "text" not in entry and is_square(entry)):
                cells += self._cells(inner, below(path, key), f"{prefix}{key[:60]}.")
            else:
                cells.append((prefix + key[:60], Cell(inner, below(path, key))))
        return cells


def _spread(key: str, cell: Cell) -> list[tuple[str, Cell]]:
    """A list where one value is expected, as in "group": [4, 1, 2], gives a field for each of its values."""
    found = match_field(key)
    if not isinstance(cell.value, list) or not found or found.field not in _SINGLE_FIELDS:
        return [(key, cell)]
    return [(f"{key}[{n}]", Cell(each, below(cell.where, n))) for n, each in enumerate(cell.value[:8])]


def _is_flat(entry: object) -> bool:
    """Whether it is an object that holds no list of objects."""
    return isinstance(entry, dict) and not any(
        isinstance(inner, list) and inner and isinstance(inner[0], dict) for inner in entry.values()
    )


def _is_reference(entry: object) -> bool:
    if isinstance(entry, dict):
        return len(entry) == 1 and _has_field(entry, {"vague", "link"}) and _is_reference(*entry.values())
    return type(entry) in (str, int)


def _are_placed(entries: list[Any], kind: str) -> bool:
    """Whether a list holds squares and not cards. A key such as "chance" may have either."""
    return all(
        isinstance(entry, dict)
        and _has_field(entry, {"position"})
        and not _has_field(entry, {"action"})
        and kinds.of_name(str(entry.get("name", kind))) == kind
        and "text" not in entry
        for entry in entries
    )


def _are_squares(value: dict[str, Any] | list[Any], key: str) -> bool:
    entries = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, dict) and not all(isinstance(entry, dict) for entry in entries):
        return False
    if 2 * sum(map(is_square, entries)) > len(entries):
        return True
    may_hold_squares = not key or normalised(key) in _SQUARES or kinds.of_type(key) in kinds.PROPERTIES
    return may_hold_squares and all(_is_flat(entry) and _has_field(entry, {"name"}) for entry in entries)
