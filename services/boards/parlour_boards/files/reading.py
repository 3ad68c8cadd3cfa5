"""Detects a file's format, and calls the reader for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from parlour_boards.files import json_text, table
from parlour_boards.files.decoding import decode
from parlour_boards.files.foreign import assembly, brokeio, columns, dump, engines
from parlour_boards.files.notes import Notes, unreadable
from parlour_boards.files.own import from_csv, from_json
from parlour_protocol.boards.definition import BoardFile

MAX_BOARDS = 50
_UNNAMED = "Imported board"
# A bracket may also open a title above a table, as in "[Draft] My board".
_JSON = re.compile(r"""\s*+(?:\{|\[\s*+(?:[\[\]{"/]|[-\d.]++\s*+[,\]]|$)|/\*|//[^\r\n]*+\s++[\[{/])""")
# JSON as it is pasted from a chat or a script.
_WRAPPER = re.compile(
    r"\s*+(?:```\w*+|export default|(?:(?:export|const|let|var) ++)++\w++ *+=|module\.exports *+=)"
)


@dataclass(frozen=True)
class ImportResult:
    """The boards in the file's order, and a warning for each guess and each thing dropped."""

    boards: list[BoardFile]
    warnings: list[str]


def read(data: bytes, name: str | None = None) -> ImportResult:
    """Every board of a file, or a Refusal that names the cause. `name` is for a board that has none."""
    notes = Notes()
    text = decode(data, notes)
    if wrapper := _WRAPPER.match(text):
        notes.warn("The code fence or assignment round the board was skipped")
        text = text[wrapper.end() :].rstrip().rstrip("`;")
    name = (name or "").strip() or _UNNAMED
    boards = _from_json(text, name, notes) if _JSON.match(text) else [_from_table(text, name, notes)]
    if notes.doubtful_dot and not notes.dots_group_thousands:
        raise notes.doubtful_dot
    return ImportResult(boards, notes.warnings())


def _from_table(text: str, name: str, notes: Notes) -> BoardFile:
    if text.lstrip().startswith("<"):
        raise unreadable("it is XML or HTML. Save the board as CSV or JSON")
    found = table.parse(text, _field_of, notes)
    return (from_csv.read if from_csv.recognises(found) else assembly.from_table)(found, name, notes)


def _field_of(heading: str) -> str | None:
    return found.field if (found := columns.match_field(heading[:80])) else from_csv.column(heading)


def _from_json(text: str, name: str, notes: Notes) -> list[BoardFile]:
    value = json_text.parse(text, notes)
    entries = _entries(value, notes)
    are_ours = bool(entries) and all(from_json.recognises(entry) for _, entry in entries[:MAX_BOARDS])
    json_text.check(value, depth=from_json.MAX_DEPTH if are_ours else json_text.MAX_DEPTH)
    if dump.recognises(value):
        records = dump.Dump(value, "$", notes)
        boards = _each([partial(brokeio.read, records, board) for board in records.boards], name, notes)
        records.report_unused()
        return boards
    readers = [
        partial(from_json.read if from_json.recognises(entry) else engines.read, entry, path)
        for path, entry in entries[: MAX_BOARDS + 1]
    ]
    return _each(readers, name, notes)


def _entries(value: Any, notes: Notes) -> list[tuple[str, Any]]:
    """Each board's path and value: the whole file, unless it is a list of boards."""
    if isinstance(value, dict) and isinstance(boards := value.get("boards"), list) and boards:
        for key in value.keys() - {"boards"}:
            notes.warn(
                "What stands beside the list of boards was dropped", json_text.below("$", ascii(key)[1:-1])
            )
        return [(f"$.boards[{n}]", entry) for n, entry in enumerate(boards[: MAX_BOARDS + 1])]
    if isinstance(value, list) and value and all(map(_is_board, value[: MAX_BOARDS + 1])):
        return [(f"$[{n}]", entry) for n, entry in enumerate(value[: MAX_BOARDS + 1])]
    return [("$", value)]


def _is_board(value: object) -> bool:
    return from_json.recognises(value) or engines.is_board(value)


def _each(readers: Sequence[Callable[[str, Notes], BoardFile]], name: str, notes: Notes) -> list[BoardFile]:
    if len(readers) > MAX_BOARDS:
        raise unreadable(f"it holds more than {MAX_BOARDS} boards")
    boards = []
    for number, reader in enumerate(readers, 1):
        notes.board = f"Board {number}" if len(readers) > 1 else ""
        boards.append(reader(name, notes))
    notes.board = ""
    return boards
