"""Tells what kind of file this is, and hands it to the reader of that kind."""

from dataclasses import dataclass

from parlour_boards.files import json_text
from parlour_boards.files.checking import checked
from parlour_boards.files.decoding import decode
from parlour_boards.files.notes import Notes, unreadable
from parlour_protocol.boards.definition import BoardFile


@dataclass(frozen=True)
class Reading:
    boards: list[BoardFile]
    warnings: list[str]


def read(data: bytes, name: str | None = None) -> Reading:
    notes = Notes()
    value = json_text.parse(decode(data, notes), notes)
    json_text.check(value)
    if not isinstance(value, dict):
        raise unreadable("it is not a board")
    return Reading([checked(BoardFile, {"name": name} | value, "$")], notes.warnings())
