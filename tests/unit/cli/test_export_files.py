import csv
import io
import json
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec import Raw
from msgspec.json import encode

from parlour_cli.errors import CommandError
from parlour_cli.exports import read_lines
from parlour_cli.exports.partial_export import open_export
from parlour_cli.exports.rows import Row, line_of

FORMATS = ("ndjson", "csv", "parquet")
FORMULAS = ("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1+1;", 'a",=1', "a\r\n=1", "\\u003b=1", "\\;=1")


def chat(text, position=1, stream="2E4567", actor="p_1"):
    data, at = Raw(encode({"text": text})), "2030-01-31T12:00:00.000Z"
    return line_of(Row(position, "jackaroo", stream, 1, "ChatSaid", 1, at, actor, "0123.", True, data))


def saved(path, lines):
    with open_export(path, b"", resume=False) as pending:
        if lines:
            pending.add(lines)
    return path


@pytest.mark.parametrize("extension", FORMATS)
@given(texts=st.lists(st.text() | st.text("\\u03b;= \"'"), max_size=3))
@example(texts=[*FORMULAS, "x" * 200_000, "\u2028\x85 Łódź 🎲"])
def test_every_format_gives_back_the_same_bytes(tmp_path_factory, extension, texts):
    lines = [chat(text, 2**53 - 1, actor=actor) for text in texts for actor in (None, "", "=A1", "'", "a,b")]

    assert list(read_lines(saved(tmp_path_factory.getbasetemp() / f"same.{extension}", lines))) == lines


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_to_a_spreadsheet(tmp_path, separator):
    text = saved(tmp_path / "a.csv", [chat(each) for each in FORMULAS]).read_text("utf-8-sig")

    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if re.match(r"\s*[=+\-@]", cell)] == []
    rows = list(csv.DictReader(io.StringIO(text)))
    assert tuple(json.loads(row["data"])["text"] for row in rows) == FORMULAS
    assert rows[0]["stream"] == "'2E4567"


def test_a_csv_that_a_spreadsheet_saved_reads_the_same(tmp_path):
    path = saved(tmp_path / "a.csv", [chat("Łódź")])
    header, row = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    with path.open("w", encoding="utf-16", newline="") as file:
        respelled = {"true": "TRUE", "2030-01-31T12:00:00.000Z": "2030-01-31 13:00:00+01:00"}
        cells = [respelled.get(cell, cell) for cell in row]
        csv.writer(file, delimiter=";").writerows([["Events"], header[::-1], cells[::-1], [""] * 11])

    assert list(read_lines(path)) == [chat("Łódź")]


@pytest.mark.parametrize(
    ("extension", "spoil", "cause"),
    [
        ("csv", lambda whole: whole[:-5], "line 2"),
        ("csv", lambda whole: whole.replace(b"\n1,", b"\n1.2E+12,"), "line 2: position is '1.2E"),
        ("csv", lambda whole: whole.replace(b"commandId", b"id"), "no header names commandid"),
        ("csv", lambda whole: whole.replace(b"hello", b"h\xe9"), "not UTF-8"),
        ("parquet", lambda whole: whole[:-5], "not a whole Parquet export"),
    ],
)
def test_a_spoiled_file_is_refused_by_name(tmp_path, extension, spoil, cause):
    path = saved(tmp_path / f"a.{extension}", [chat("hello")])
    path.write_bytes(spoil(path.read_bytes()))

    with pytest.raises(CommandError, match=cause):
        list(read_lines(path))


def test_a_draft_resumes_from_before_a_torn_line(tmp_path):
    path, lines = tmp_path / "a.csv", [chat("hello", position) for position in (1, 2, 3)]

    def interrupted():
        with open_export(path, b"asked", resume=False) as pending:
            pending.add(lines[:2])
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    kept = tmp_path / "a.csv.partial" / "lines"
    kept.write_bytes(kept.read_bytes()[:-1])
    with pytest.raises(CommandError, match="other filters"), open_export(path, b"other", resume=True):
        pass
    with open_export(path, b"asked", resume=True) as pending:
        with pytest.raises(CommandError, match="Another export"), open_export(path, b"asked", resume=False):
            pass
        pending.add(lines[pending.count :])

    assert (list(read_lines(path)), list(tmp_path.iterdir())) == (lines, [path])
