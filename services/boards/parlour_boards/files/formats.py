"""Detects a file's format, and calls the reader for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import charset_normalizer

from parlour_boards.files import delimited, grid, json_tables, json_text, table, workbook
from parlour_boards.files.foreign import assembly, brokeio, dump, engines, headings
from parlour_boards.files.foreign.survey import Survey
from parlour_boards.files.mapping import Mapping
from parlour_boards.files.notes import Notes, unreadable
from parlour_boards.files.own import from_csv, from_json
from parlour_protocol.boards.definition import MAX_FILE_BYTES, BoardFile

MAX_BOARDS = 50
# A board has too little text to tell more apart: given every encoding, the library misreads about half of
# the boards that are in Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A bracket may also open a title above a table, as in "[Draft] My board".
_JSON = re.compile(r"""\s*+(?:\{|\[\s*+(?:[\[\]{"/]|[-\d.]++\s*+[,\]]|$)|/\*|//[^\r\n]*+\s++[\[{/])""")
# JSON as it is pasted from a chat or a script.
_WRAPPER = re.compile(
    r"\s*+(?:```\w*+|export default|(?:(?:export|const|let|var) ++)++\w++ *+=|module\.exports *+=)"
)


@dataclass
class File:
    """A file's bytes, which may be read under one mapping after another. `name` is for a nameless board."""

    data: bytes
    name: str

    def boards(self, survey: Survey) -> list[BoardFile]:
        notes, recognise = survey.notes, partial(_meaning, survey.mapping)
        if len(self.data) > MAX_FILE_BYTES:
            raise unreadable(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB")
        if workbook.recognises(self.data):
            survey.sheets = list(self._sheets)
            lines = workbook.squares(self._sheets, recognise, survey.mapping, notes)
        elif _JSON.match(text := _text(self.data, notes)):
            value = json_text.parse(text)
            if (rows := json_tables.rows(value, recognise, notes)) is None:
                return _from_json(value, self.name, survey)
            json_text.check(value)
            lines = grid.filled(rows)
        elif text.lstrip().startswith("<"):
            raise unreadable("it is XML or HTML. Save the board as CSV, JSON or a workbook")
        else:
            lines = delimited.lines(text, recognise, notes)
        # It stays blank if the header is not found.
        survey.header = ""
        found = table.parse(lines, recognise, survey.mapping, notes)
        survey.header = "-".join(map(str, found.header_rows)) or "none"
        if from_csv.recognises(found):
            return [from_csv.read(found, self.name, notes)]
        return [assembly.from_table(found, self.name, survey)]

    @cached_property
    def _sheets(self) -> workbook.Sheets:
        return workbook.read(self.data)


def _text(data: bytes, notes: Notes) -> str:
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    )
    # The library ranks Windows-1252 above UTF-8 for text such as "€70".
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None or "\0" in (text := str(match).lstrip("\ufeff").removesuffix("\x1a")):
        raise unreadable("it is not text: it holds a NUL, or is not in UTF-8, UTF-16, UTF-32 or Windows-1252")
    if not text.strip():
        raise unreadable("it is empty")
    if match.encoding == "cp1252":
        notes.warn("The file is not UTF-8, so it was read as Windows-1252. Check any accented letters")
    if wrapper := _WRAPPER.match(text):
        notes.warn("The code fence or assignment round the board was skipped")
        return text[wrapper.end() :].rstrip().rstrip("`;")
    return text


def _meaning(mapping: Mapping, heading: str) -> object:
    found = headings.match_field(heading[:80])
    return found.field if found else from_csv.column(heading) or mapping.entry_for(heading)


def _from_json(value: Any, name: str, survey: Survey) -> list[BoardFile]:
    notes = survey.notes
    entries = _entries(value, notes)
    are_ours = bool(entries) and all(from_json.recognises(entry) for _, entry in entries[:MAX_BOARDS])
    json_text.check(value, depth=from_json.MAX_DEPTH if are_ours else json_text.MAX_DEPTH)
    if dump.recognises(value):
        records = dump.Dump(value, "$", notes)
        boards = _each([partial(brokeio.read, records, each, name, notes) for each in records.boards], survey)
        records.report_unused()
        return boards
    readers = [
        partial(from_json.read, entry, path, name, notes)
        if from_json.recognises(entry)
        else partial(engines.read, entry, path, name, survey)
        for path, entry in entries[: MAX_BOARDS + 1]
    ]
    return _each(readers, survey)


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


def _each(readers: Sequence[Callable[[], BoardFile]], survey: Survey) -> list[BoardFile]:
    if len(readers) > MAX_BOARDS:
        raise unreadable(f"it holds more than {MAX_BOARDS} boards")
    boards = []
    for index, reader in enumerate(readers):
        survey.board = index
        survey.notes.board = f"Board {index + 1}" if len(readers) > 1 else ""
        boards.append(reader())
    survey.notes.board = ""
    return boards
