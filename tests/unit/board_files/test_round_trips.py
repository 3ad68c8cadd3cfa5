import csv
import io
import re

import pytest
from hypothesis import given, settings

from parlour_boards import files
from parlour_boards.design import creation, documents
from parlour_boards.design.templates import TEMPLATE_NAMES, template
from parlour_protocol.boards.definition import MAX_FILE_BYTES, BoardFile
from tests.harness.board_strategies import board_files
from tests.unit.board_files.importing import board, refusal, told

FORMATS = ("json", "csv")
START = {"id": 1, "title": "Start", "tile_type": "START"}


def rows_of(file):
    return list(csv.reader(io.StringIO(files.write(file, "csv").decode("utf-8-sig"), newline="")))


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_tile(places=(1,), **tile):
    positions = [{"position": 0, "tile_id": 1}, *({"position": p, "tile_id": 2} for p in places)]
    return BoardFile(name="B", size=25, tiles=[START, {"id": 2, "title": "T", **tile}], positions=positions)


@given(board_files())
def test_an_export_imports_as_the_same_board_with_no_warning(file):
    for format in FORMATS:
        result = files.read(files.write(file, format), "Unused")
        assert (result.boards, result.warnings) == ([file], [])


@settings(max_examples=40)
@given(board_files())
def test_our_csv_survives_being_saved_again(file):
    header, *rows = rows_of(file)
    shifted = [[row[0] and str(int(row[0]) + 1), *row[1:]] for row in rows]
    for content in (
        saved([header, *rows], delimiter=";", lineterminator="\r"),
        saved([header, *rows], delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
        saved([["My board"], [], [name.upper() for name in header], [""] * len(header), *rows]),
        saved(row[::-1] for row in [header, *shifted]),
    ):
        assert board(content) == file


@settings(max_examples=40)
@given(board_files())
def test_no_exported_cell_is_a_formula(file):
    assert not [cell for row in rows_of(file) for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize("name", TEMPLATE_NAMES)
def test_a_served_document_imports_as_the_board_that_it_shows(name):
    design = creation.unsaved(template(name))
    imported = board(documents.document(design).to_json())
    assert documents.document(creation.unsaved(imported)) == documents.document(design)


def test_a_document_whose_copies_of_a_city_disagree_is_refused():
    document = documents.document(creation.unsaved(template("quick"))).model_dump()
    document["positions"][1]["city"]["base_price"] += 1
    assert "$.positions[1]" in refusal(document)


@pytest.mark.parametrize("format", FORMATS)
def test_the_deepest_action_and_a_much_shared_tile_round_trip(format):
    action = {"type": "rest"}
    for _ in range(31):
        action = {"type": "sequence", "actions": [action]}
    file = with_tile(range(1, 625), action=action, description="x" * 4000, metadata={"a": "y" * 200_000})
    assert board(files.write(file, format)) == file


def test_json_is_compact_only_when_indenting_would_not_fit():
    assert files.write(with_tile(), "json").startswith(b"{\n")
    large = with_tile(metadata={"a": [1] * 400_000})
    assert len(files.write(large, "json")) < MAX_FILE_BYTES


def test_a_row_copied_in_a_spreadsheet_and_changed_is_a_new_city():
    header, *rows = rows_of(template("quick"))
    copy = ["24", "city", "New Row", rows[1][3], rows[1][4], "$1,500", *rows[1][6:]]
    file = board(saved([header, *rows, copy]))
    assert file.cities[:-1] == template("quick").cities
    assert (file.tiles[-1].title, file.cities[-1].base_price) == ("New Row", 1500)
    assert file.positions[-1].city_id == file.cities[-1].id


def test_faults_in_our_own_files_are_located():
    header, *rows = rows_of(template("quick"))
    assert "row 4, column 'position'" in refusal(saved([header, *rows[:2], rows[1], *rows[2:]]))
    file = template("quick").model_dump()
    file["cities"][2]["rent_hotel"] = -1
    assert "$.cities[2].rent_hotel" in refusal(file)


def test_position_zero_always_holds_a_start():
    file = with_tile(places=(5,)).model_dump()
    del file["positions"][0]
    assert "a start was put there" in told(file)
    file["positions"][0]["position"] = 0
    assert "START" in refusal(file)


@pytest.mark.parametrize("spelling", [r"\1.0", r'"\1"'])
def test_our_json_may_have_its_numbers_respelt(spelling):
    text = files.write(template("classic"), "json").decode()
    assert board(re.sub(r"(?m)(?<= )(-?\d+)(?=,?$)", spelling, text)) == template("classic")
