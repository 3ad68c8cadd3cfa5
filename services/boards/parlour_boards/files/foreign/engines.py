"""Other engines' JSON: finds the lists of squares and cards, however they are nested."""

from typing import Any

from parlour_boards.files.cells import Cell
from parlour_boards.files.foreign import cards, columns, kinds, lists
from parlour_boards.files.foreign.assembly import ParsedBoard, assemble
from parlour_boards.files.json_text import below
from parlour_boards.files.notes import Notes, listed, unreadable
from parlour_boards.files.table import MAX_COLUMNS, MAX_ROWS, Row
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
}
_ABOUT_THE_BOARD = {"", "board", "game", "meta", "metadata", "info", "data"}
_SQUARE_FIELDS = {"type", "position", "price", "rent", "rents"}

Hints = dict[str, Cell]


def read(value: object, path: str, name: str, notes: Notes) -> BoardFile:
    search = _Search(path, notes)
    search.visit(value, path, "", {})
    if not search.lists:
        raise unreadable("it holds no list of squares, each with a name and a type, position or price", path)
    if search.dropped:
        notes.warn(f"These parts of the file were dropped: {listed(search.dropped)}")
    squares = lists.joined(search.lists, search.order, notes)
    return assemble(ParsedBoard({"name": name} | search.header, squares, search.decks), notes)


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
        isinstance(v, list) and v and isinstance(v[0], dict) and _has_field(v[0], {"title"})
        for v in value.values()
    ):
        return False
    return _has_field(value, _SQUARE_FIELDS)


def _has_field(entry: dict[str, Any], fields: set[str]) -> bool:
    keys = [key for key, _ in zip(entry, range(MAX_COLUMNS), strict=False)]
    return any((found := columns.match_field(key)) and found.field in fields for key in keys)


class _Search:
    def __init__(self, root: str, notes: Notes) -> None:
        self.root, self.notes = root, notes
        self.header: dict[str, str] = {}
        self.lists: list[lists.Listing] = []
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
            self._inside(value, entries, key, hints)

    def _inside(self, value: object, entries: list[tuple[Any, str, Any]], key: str, hints: Hints) -> None:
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

    def _squares(self, entries: list[tuple[Any, str, Any]], key: str, path: str, hints: Hints) -> None:
        rows = []
        for step, at, entry in entries:
            if not isinstance(entry, dict):
                raise unreadable("it must be an object, as the other squares are", at)
            cells = self._cells(entry, at)
            given = {
                found.field for k, cell in cells if not cell.is_blank and (found := columns.match_field(k))
            }
            extra = dict(hints)
            if isinstance(step, str):
                extra["#" if step.isdecimal() else "id" if "title" in given else "name"] = Cell(step, at)
            if kinds.of_type(key) not in (None, "street", "other"):
                extra["type"] = Cell(key, path)
            cells += [
                (k, cell)
                for k, cell in extra.items()
                if (columns.match_field(k) or (k,))[0] not in given - {"vague"}
            ]
            rows.append(Row(at, cells))
        self.lists.append(lists.Listing(path, rows))

    def _cards(self, entries: list[tuple[Any, str, Any]], deck: str) -> None:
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
    return (not key or normalised(key) in _SQUARES) and all(
        isinstance(entry, dict)
        and _has_field(entry, {"title"})
        and not any(isinstance(v, list) for v in entry.values())
        for entry in entries
    )
