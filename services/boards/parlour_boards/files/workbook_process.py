"""A script that reads a workbook from standard input, and prints its visible sheets as JSON.

Its arguments limit the cells, the bytes of memory and the seconds of CPU. Past any of them, it fails.
"""

import io
import json
import resource
import sys

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

# A shared string is stored once, however many cells show it.
_MOST_CHARACTERS = 8 * 2**20


def main(most_cells: int, most_bytes: int, most_seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    try:
        answer = json.dumps({"sheets": _sheets(sys.stdin.buffer.read(), most_cells)}, default=str)
    except CalamineError as error:
        answer = json.dumps({"damage": str(error)})
    if len(answer) > _MOST_CHARACTERS:
        sys.exit(1)
    print(answer)


def _sheets(data: bytes, cells_left: int) -> dict[str, list[list[object]]]:
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for about in book.sheets_metadata:
        if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells_left := cells_left - (last_row + 1) * (last_column + 1)) < 0:
                sys.exit(1)
            sheets[about.name] = _rows(sheet)
    return sheets


def _rows(sheet: CalamineSheet) -> list[list[object]]:
    """A cell that is merged down several rows, as a group's often is, counts in each."""
    rows: list[list[object]] = [list(row) for row in sheet.to_python(skip_empty_area=False)]
    for (top, column), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if column == right else ():
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
