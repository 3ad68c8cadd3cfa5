"""Text in our CSV, written so that a spreadsheet neither runs it nor changes it."""

import json
import re

from parlour_boards.files import json_text
from parlour_boards.files.cells import Cell

# What a spreadsheet would take for a formula, a number or a date, and our own mark.
_GUARDED = re.compile(r"[=+\-@'\uff1d\uff0b\uff0d\uff20]|[\d.,/:% ]+$")
# What trimming, or a change of line ends, would alter.
_FRAGILE = re.compile(r"^\s|\s$|[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")


def as_json(value: object) -> str:
    """JSON on one line, with no character that an editor would take for a line's end."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff]", lambda found: f"\\u{ord(found[0]):04x}", text)


def guard(text: str) -> str:
    if _FRAGILE.search(text):
        return f"'{as_json(text)}"
    return f"'{text}" if _GUARDED.match(text) else text


def unguard(cell: Cell) -> str:
    """Undoes `guard`. An apostrophe that guards nothing, as in "'Tis Lane", is part of the text."""
    text = cell.text()
    if text.startswith("'\"") and text.endswith('"'):
        literal: str = json_text.parse(text[1:], cell.where)
        json_text.check(literal, cell.where)
        return literal
    return text[1:] if text.startswith("'") and _GUARDED.match(text[1:]) else text
