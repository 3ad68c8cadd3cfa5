"""From an .xlsx, .xls or .ods workbook to the rows of its sheet of squares."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from parlour_boards.files import grid, header
from parlour_boards.files.grid import Line
from parlour_boards.files.mapping import Mapping, Unclear, invalid, label
from parlour_boards.files.notes import Notes, listed, quoted, unreadable
from parlour_protocol.errors import Refusal

MAX_UNPACKED_BYTES = 32 * 2**20
# Over all sheets, each counted from A1 to its last filled cell.
MAX_CELLS = 500_000
_MAX_MEMORY_BYTES = 256 * 2**20
_MAX_CPU_SECONDS = 5
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_READER = Path(__file__).with_name("workbook_process.py")

Sheets = dict[str, list[list[object]]]


def recognises(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read(data: bytes) -> Sheets:
    """The visible sheets that hold anything.

    A few bytes can claim a billion cells, and calamine aborts if it cannot allocate them. So it runs in a
    process of its own, with limits on memory and time.
    """
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    limits = map(str, (MAX_CELLS, _MAX_MEMORY_BYTES, _MAX_CPU_SECONDS))
    done = subprocess.run([sys.executable, "-P", _READER, *limits], input=data, capture_output=True)
    if done.returncode:
        raise unreadable(
            f"the workbook is damaged or too large. It may have {MAX_CELLS:,} cells, counting each sheet "
            "from A1 to its last. Save its sheet of squares alone, or as CSV"
        )
    answer = json.loads(done.stdout)
    if "damage" in answer:
        raise _damaged(answer["damage"])
    return {name: rows for name, rows in answer["sheets"].items() if rows}


def squares(sheets: Sheets, recognise: header.Recogniser, mapping: Mapping, notes: Notes) -> list[Line]:
    """The sheet that the mapping names, or the only one with a header that we know."""
    names = listed(map(quoted, sheets))
    if not sheets:
        raise unreadable("the workbook is empty")
    if given := mapping.setting("sheet"):
        chosen = next((name for name in sheets if label(name) == label(given)), None)
        if chosen is None:
            raise invalid(f"sheet:{given}", f"the sheets with anything in them are {names}")
    else:
        scores = {
            name: max(header.known(list(map(str, row)), recognise) for row in rows[: header.ROWS_SEARCHED])
            for name, rows in sheets.items()
        }
        chosen = max(sheets, key=lambda name: (scores[name], len(sheets[name])))
        if len(sheets) > 1 and sum(score > 1 for score in scores.values()) != 1:
            raise Unclear(f"any of the sheets {names} may hold the squares", [f"sheet:{chosen}"])
    if others := [quoted(name) for name in sheets if name != chosen]:
        notes.warn(f"Only the sheet {quoted(chosen)} was read, and not {listed(others)}")
    return grid.filled(sheets[chosen])


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _damaged(str(error)) from None
    if size > MAX_UNPACKED_BYTES:
        raise unreadable(f"the workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB")


def _damaged(detail: str) -> Refusal:
    return unreadable(
        f"it is damaged, locked, too large, or not an .xlsx, .xls or .ods workbook ({quoted(detail)})"
    )
