"""Exports that are split, damaged, filtered or cut off, and the files that are written."""

import csv
import json
import stat

import pyarrow.parquet as pq
import pytest

from parlour_cli.datasets import folder
from parlour_cli.errors import CommandError
from parlour_cli.exports import read_lines
from parlour_engine.testing import InMemoryGame
from parlour_minesweeper.game import Minesweeper
from parlour_protocol.rpc import Player
from tests.harness import datasets as d
from tests.harness.boards_game import BoardsGame
from tests.harness.logs import lines_of, recorded_lines, written

LINES = recorded_lines("minesweeper", "format-1")
ROWS = [*map(json.loads, LINES)]
FIRST, LAST = ROWS[0]["stream"], ROWS[-1]["stream"]
# Of a line that is a whole command, and its game's last.
FIRSTS_END = max(place for place, row in enumerate(ROWS) if row["stream"] == FIRST)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return d.tables_of(tmp_path_factory.mktemp("whole"), LINES)


def without(tables, *games):
    return {name: [row for row in rows if row["game"] not in games] for name, rows in tables.items()}


def unused(complaints):
    return [it.split()[3].rstrip(",:") for it in complaints if it.startswith("NOT USED")]


def test_files_may_overlap_in_any_order_and_format(whole, tmp_path):
    third = len(LINES) // 3
    parts = LINES[2 * third :], LINES[third - 5 : 2 * third], LINES[:third], []
    files = [d.saved(tmp_path / f"{n}.ndjson", part) for n, part in enumerate(parts)]
    formats = [d.unpacked(tmp_path, f"minesweeper.{it}") for it in ("csv", "parquet")]
    respelled = d.saved(tmp_path / "other.jsonl", written(row | {"position": 1} for row in ROWS))

    for given in (files, formats[:1], formats[1:], [*formats, *files, respelled]):
        assert d.made(tmp_path / "tables", *given) == (whole, [])


def test_exports_from_before_and_after_an_erasure_give_the_erased_name(tmp_path):
    game = InMemoryGame(Minesweeper()).create(Player("p_1", "Ann"), coop=True)
    for _ in range(2):
        game.command("p_1", "CHAT", text="Ann")
    old = [*lines_of(game)]
    new = [line.replace(b'"Ann"', b'"[erased]"') for line in old]

    for first, second in ((old, new), (new, old), (old[:-1], new[-1:])):
        files = d.saved(tmp_path / "a.ndjson", first), d.saved(tmp_path / "b.ndjson", second)
        tables, complaints = d.made(tmp_path / "tables", *files)
        assert (d.picked(tables["seats"], "name"), complaints) == ([("[erased]",)], [])


def altered(place, change):
    return [*LINES[:place], *change(LINES[place]), *LINES[place + 1 :]]


OPENED = next(n for n, row in enumerate(ROWS) if (row["stream"], row["type"]) == (FIRST, "CellsOpened"))


@pytest.mark.parametrize(
    ("lines", "game", "cause"),
    [
        (altered(OPENED, lambda line: []), FIRST, "is missing before it"),
        (LINES[3:], FIRST, "as in a filtered or resumed export"),
        (altered(FIRSTS_END, lambda line: [line[:-9]]), FIRST, "its line is damaged or cut off"),
        (altered(OPENED, lambda line: [line.replace(b"Cells", b"\xff\xfe")]), FIRST, "its line is damaged"),
        (altered(OPENED, lambda line: [b"\0" * len(line)]), FIRST, "is missing before it"),
        (
            altered(OPENED, lambda line: [line.replace(b'"numbers":"', b'"numbers":"9')]),
            FIRST,
            "data.numbers",
        ),
        (
            altered(OPENED, lambda line: [line.replace(b"CellsOpened", b"Unheard")]),
            FIRST,
            "does not know Unheard",
        ),
        (altered(OPENED, lambda line: [line, line.replace(b'"seat":', b'"seat":1')]), FIRST, "two different"),
        ([*LINES[:-1], LINES[-1][:150]], LAST, "its line is damaged or cut off"),
        (
            [*LINES, LINES[0].replace(b"minesweeper", b"chess").replace(FIRST.encode(), b"c1")],
            "c1",
            "'chess'",
        ),
    ],
    ids=[
        "gap",
        "resumed",
        "torn",
        "not UTF-8",
        "zeroed",
        "false",
        "unknown",
        "twins",
        "cut off",
        "other kind",
    ],
)
def test_a_bad_game_is_named_and_the_others_are_whole(whole, tmp_path, lines, game, cause):
    tables, complaints = d.made(tmp_path / "tables", d.saved(tmp_path / "log.ndjson", lines))

    assert unused(complaints) == [game]
    assert cause in complaints[-1]
    assert tables == without(whole, game)


def test_a_cut_off_file_costs_no_game_that_another_file_has(whole, tmp_path):
    cut = d.saved(tmp_path / "cut.ndjson", [*LINES[:20], LINES[20][:150]])

    tables, [complaint] = d.made(tmp_path / "tables", cut, d.saved(tmp_path / "rest.ndjson", LINES[20:]))
    assert tables == whole
    assert complaint.startswith(f"DAMAGED {cut}: event 21 is not a line of the event feed")


@pytest.mark.parametrize("damage", [lambda row: row[:-12], lambda row: row.replace(b"true", b"tr\xffe")])
def test_csv_is_read_past_a_damaged_row(whole, tmp_path, damage):
    path = d.unpacked(tmp_path, "minesweeper.csv")
    header, *rows = path.read_bytes().splitlines()
    rows.insert(FIRSTS_END + 1, b"")
    rows[FIRSTS_END] = damage(rows[FIRSTS_END])
    # The row that follows a lost quote is lost with it.
    rows.insert(FIRSTS_END + 2, rows[0])
    path.write_bytes(b"\r\n".join([header, *rows])[:-12])

    tables, complaints = d.made(tmp_path / "tables", path)
    assert sorted(unused(complaints)) == sorted([FIRST, LAST])
    assert tables == without(whole, FIRST, LAST)


def test_parquet_is_read_past_a_damaged_row_group(whole, tmp_path):
    path = d.unpacked(tmp_path, "minesweeper.parquet")
    pq.write_table(pq.read_table(path), path, row_group_size=10, write_page_checksum=True)
    column, content = pq.read_metadata(path).row_group(1).column(10), bytearray(path.read_bytes())
    content[column.data_page_offset - 3] ^= 0xFF
    path.write_bytes(content)

    tables, complaints = d.made(tmp_path / "tables", path)
    assert "row group 2" in complaints[0]
    lost = {row["stream"] for row in ROWS[10:20]}
    assert set(unused(complaints)) == lost
    assert tables == without(whole, *lost)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.ndjson", None, "Cannot read"),
        ("notes.ndjson", b"Dear diary\n", "Nothing in it can be read"),
        ("cut.parquet", b"PAR1 and no more", "not a whole Parquet export"),
        ("other.csv", b"a,b\n1,2\n", "not an export of events"),
        ("filtered.ndjson", b"\n".join(it for it in LINES if b"CellsOpened" in it), "No game could be used"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_after_a_failure_there_is_no_folder_or_the_old_one(whole, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    d.made(tmp_path / "old", d.saved(tmp_path / "log.ndjson", LINES))

    for output in ("new", "old"):
        with pytest.raises(CommandError, match=message):
            d.made(tmp_path / output, tmp_path / name)
    assert not (tmp_path / "new").exists()
    assert d.tables_in(tmp_path / "old") == whole
    assert len([*(tmp_path / "old").iterdir()]) == len(whole)


def test_a_full_disk_leaves_no_table(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(folder.os, "fsync", full)
    with pytest.raises(CommandError, match=r"Cannot write .*: No space left on device"):
        d.tables_of(tmp_path, LINES)
    assert not (tmp_path / "tables").exists()


def test_other_files_stay_and_an_export_is_never_replaced(whole, tmp_path):
    export = d.unpacked(tmp_path, "minesweeper.csv").rename(tmp_path / "games.csv")
    (tmp_path / ".parlour-partial").mkdir()
    (tmp_path / ".parlour-partial/of_a_killed_run").touch()

    with pytest.raises(CommandError, match="would replace the export"):
        d.made(tmp_path, export, format="csv")
    assert d.made(tmp_path, export) == (whole, [])
    assert [*read_lines(export)] == LINES
    assert {path.stem for path in tmp_path.iterdir()} == whole.keys()
    assert stat.S_IMODE((tmp_path / "seats.parquet").stat().st_mode) == 0o600


def test_two_runs_do_not_share_a_folder(tmp_path):
    with (
        folder.writing(tmp_path / "tables", "csv", (), (), is_public=False),
        pytest.raises(CommandError, match="Another dataset is being written"),
    ):
        d.tables_of(tmp_path, LINES)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("007", "'007"),
        ('A "b",\nç', 'A "b",\nç'),
        ("a;=cmd()", "a\\u003b=cmd()"),
    ],
)
def test_users_text_stays_text_in_csv(tmp_path, name, cell):
    game = BoardsGame(seats=2, name=name)
    game.do(0, "ROLL")
    lines = [line.replace(b'"name":"1"', b'"name":' + json.dumps(name).encode()) for line in lines_of(game)]
    typed = d.tables_of(tmp_path, lines, views=True)
    d.tables_of(tmp_path, lines, views=True, format="csv")

    def read(table):
        with (tmp_path / f"tables/{table}.csv").open(encoding="utf-8-sig", newline="") as file:
            return [*csv.DictReader(file, strict=True)]

    assert d.picked(read("seats"), "name", "won", "left_at")[1] == (cell, "false", "")
    [game], [decision] = read("games"), read("decisions")
    assert json.loads(game["options"])["name"] == json.loads(decision["view"])["name"] == name
    assert ";=" not in game["options"] + decision["view"]
    assert decision["at"] == "2023-11-14T22:13:20.000Z"
    assert all([[*row] for row in read(table)] == [[*row] for row in rows] for table, rows in typed.items())
