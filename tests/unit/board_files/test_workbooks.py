import csv
import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from parlour_boards import files
from parlour_boards.design.templates import template
from tests.unit.board_files.importing import SHEET, board, refusal, suggestion, told

# `SHEET`, under a title and a blank row.
SAVED = Path(__file__).parent / "workbooks"


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for row in csv.reader(io.StringIO(text)):
            sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    if change:
        change(book.worksheets[0])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(content, part, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(saved := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return saved.getvalue()


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_a_workbook_gives_the_board_that_its_csv_does(extension):
    content = workbook(Board=SHEET) if extension == "xlsx" else (SAVED / f"board.{extension}").read_bytes()
    assert board(content) == board(SHEET)


def test_our_csv_may_be_saved_as_a_workbook():
    assert board(workbook(Board=files.write(template("quick"), "csv").decode("utf-8-sig"))) == template(
        "quick"
    )


def test_the_sheet_of_squares_is_found_or_asked_for():
    with_notes = workbook(Notes="Made by Ada", Board=SHEET, Empty="")
    assert board(with_notes) == board(SHEET)
    assert "and not 'Notes'" in told(with_notes)
    two = workbook(Old="name,price\nAsh,60", New=SHEET)
    assert suggestion(two) == ["sheet:New"]
    assert board(two, "sheet:old") == board("name,price\nAsh,60")


def test_a_group_merged_down_its_rows_is_in_each():
    content = workbook(
        lambda sheet: sheet.merge_cells("B2:B3"), Board="name,group,price\nAsh,red,60\nElm,,80"
    )
    assert [city.color_group for city in board(content).cities] == ["red", "red"]


def test_a_fraction_is_not_taken_for_thousands():
    content = workbook(lambda sheet: sheet.cell(3, 5, 1.125), Board=SHEET)
    assert "row 3, column 'Price': '1.125000' is not a whole number" in refusal(content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: workbook(Board=SHEET)[:-200], "it is damaged"),
        (lambda: repacked(workbook(Board=SHEET), "sheet1.xml", lambda xml: xml[:900]), "it is damaged"),
        (lambda: (SAVED / "board.xls").read_bytes()[:600] + random.Random(1).randbytes(5000), "is damaged"),
        (lambda: repacked(workbook(Board=SHEET), "sheet1.xml", lambda xml: xml + b" " * 2**25), "32 MiB"),
        (lambda: workbook(lambda sheet: sheet.cell(10_000, 60, 1), Board=SHEET), "500,000 cells"),
        # These two would need hundreds of gigabytes.
        (lambda: workbook(lambda sheet: sheet.cell(2**20, 2**14, 1), Board=SHEET), "too large"),
        (
            lambda: repacked(
                (SAVED / "board.ods").read_bytes(),
                "content.xml",
                lambda xml: xml.replace(
                    b"<table:table-row", b'<table:table-row table:number-rows-repeated="99999999"'
                ),
            ),
            "too large",
        ),
        (lambda: workbook(Board=""), "empty"),
    ],
    ids=["cut", "cut inside", "noise", "zip bomb", "many cells", "last cell", "repeated rows", "empty"],
)
def test_a_corrupt_or_oversized_workbook_is_refused(spoil, cause):
    assert cause in refusal(spoil())
