"""Escapes CSV cells, so that a spreadsheet neither runs them as formulas nor reformats them."""

import re
from functools import lru_cache

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Formulas, our own mark, and ids that look like a number or a date, such as 2E4567 or JUNE23.
_ALTERED = re.compile(
    rf"[=+\-@'\s\uff1d\uff0b\uff0d\uff20]|(?:[\d.,/:%-]*(?:e[+-]?\d+)?|\d*-?{_MONTH}-?\d+|\d+-?{_MONTH}|true|false)$",
    re.IGNORECASE,
)
# Where the list separator is a semicolon, a spreadsheet starts a new cell at each one, quoted or not.
_BEFORE_FORMULA = r"(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20])"
_SEMICOLON = re.compile(f";{_BEFORE_FORMULA}")
_ESCAPE = re.compile(rf"\\\\|(\\u003b){_BEFORE_FORMULA}")
_needs_quotes = re.compile(r'[",\r\n;]').search


def text_cell(text: str) -> str:
    cell = guard(text)
    return json_cell(cell) if _needs_quotes(cell) else cell


def json_cell(data: str) -> str:
    return '"' + guard_json(data).replace('"', '""') + '"'


@lru_cache(maxsize=4096)
def guard(text: str) -> str:
    return f"'{text}" if _ALTERED.match(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix("'")


def guard_json(data: str) -> str:
    """Escapes semicolons that come before a formula, keeping the JSON's meaning.

    An object starts with a brace, so it needs no leading apostrophe.
    """
    return _SEMICOLON.sub(r"\\u003b", data) if ";" in data else data


def unguard_json(cell: str) -> str:
    return _ESCAPE.sub(lambda found: ";" if found[1] else found[0], cell) if "\\u003b" in cell else cell
