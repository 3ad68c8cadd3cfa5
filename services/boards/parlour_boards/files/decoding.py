"""From a file's bytes to its text."""

import codecs
import re

from parlour_boards.files.notes import Notes, unreadable
from parlour_protocol.boards.definition import MAX_FILE_BYTES

_BINARIES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet such as .xlsx or .ods",
    b"PK\x05\x06": "an empty zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel .xls spreadsheet or another Office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"SQLite format 3": "an SQLite database",
}
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def decode(data: bytes, notes: Notes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise unreadable(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB")
    for start, what in _BINARIES.items():
        if data.startswith(start):
            raise unreadable(f"it is {what}, not text. Save the board as CSV or JSON")
    text = _text(data, notes).lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        line = len(re.findall(r"\r\n?|\n", text[: text.index("\0")])) + 1
        raise unreadable("it holds a NUL character, so the file is not text", f"line {line}")
    if not text.strip():
        raise unreadable("it is empty")
    return text


def _text(data: bytes, notes: Notes) -> str:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data[:2000])
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise unreadable(f"it begins as {encoding.upper()}, but byte {error.start} is not") from None
        first = error.start
    if re.search(rb"[\xc2-\xc3][\x80-\xbf]|\xe2[\x80-\x82][\x80-\xbf]", data):
        raise unreadable(f"it is partly UTF-8, but byte {first} is not. Save it again as UTF-8")
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError as error:
        raise unreadable(f"byte {error.start} is neither UTF-8 nor Windows-1252. Save it as UTF-8") from None
    notes.warn("The file is not UTF-8, so it was read as Windows-1252. Check any accented letters")
    return text


def _unmarked_utf16(start: bytes) -> str | None:
    """Detects UTF-16 with no byte order mark: Latin text then has a zero for every other byte."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4 and min(even, odd) <= len(start) // 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
