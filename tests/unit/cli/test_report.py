"""`parlour report`, on small datasets whose answers are known."""

import re
import sys

import duckdb
import pytest
from typer.testing import CliRunner

from parlour_cli.errors import CommandError
from parlour_cli.main import app
from parlour_cli.report.charts import charts_of
from parlour_cli.report.tables import opened
from parlour_engine.plots import Histogram, Rates, Spreads, Timeline, Totals, Trend
from tests.harness.cli import parlour
from tests.harness.manual import examples, read_page
from tests.harness.plugins import installed
from tests.harness.reports import AWKWARD, figures, game_rows, write_tables

SHARED = ("games", "seats", "decisions")


def report(folder, *options):
    page = folder.parent / "report.html"
    done = CliRunner().invoke(
        app, ["report", str(folder), f"--output={page}", *options], catch_exceptions=False
    )
    return done, page.read_text(encoding="utf-8")


def as_parquet(folder):
    for name in SHARED:
        duckdb.read_csv(folder / f"{name}.csv").write_parquet(str(folder / f"{name}.parquet"))
        (folder / f"{name}.csv").unlink()
    return folder


def rows_in(folder):
    with opened(folder) as dataset:
        dataset.narrow(None)
        return [dataset.db.sql(f"FROM {name}").fetchall() for name in SHARED]


def drawn(kind, query):
    with duckdb.connect() as db:
        return charts_of(kind("Title", query, measure="Measure", by="By"), db)


@pytest.fixture
def tables(tmp_path):
    return write_tables(tmp_path / "tables", [game_rows(0), game_rows(1)])


def test_an_unknown_game_gets_the_common_plots_with_the_right_figures(tmp_path):
    games = [game_rows(number, winner=int(number >= 6)) for number in range(8)]
    games += [game_rows(8, moves=6, reason="resigned", left_after=6), game_rows(9, winner=1, moves=3)]
    games += [game_rows(11, winner=None, moves=0, reason="abandoned")]
    done, page = report(write_tables(tmp_path / "tables", games))
    plots = figures(page)

    assert done.exit_code == 0
    assert "Wrote 9 plots of 11 games" in done.stdout
    assert "This game is not installed here" in page
    # Wilson's interval for 7 of 10 is 0.3968 to 0.8922.
    wins = plots["Wins by seat: default, 2 seats"]
    assert wins.rows == [
        ["Seat 0", "7", "10", "70%", "39.7% to 89.2%"],
        ["Seat 1", "3", "10", "30%", "10.8% to 60.3%"],
    ]
    assert "Seat 0: 70% (39.7% to 89.2%)" in wins.alt
    assert {"Games won (%), with 95% interval", "Equal chances: 50%"} <= {*wins.texts}
    assert [row[:3] for row in plots["Where people give up"].rows] == [
        ["None", "2", "22"],
        ["1 to 4", "0", "20"],
        ["5 to 9", "1", "2"],
    ]
    assert [row[:2] for row in plots["How games ended"].rows] == [
        ["mate", "9"],
        ["abandoned", "1"],
        ["resigned", "1"],
    ]
    assert [(row[0], row[2]) for row in plots["Length in moves: default"].rows if row[2] != "0"] == [
        ("2", "8"),
        ("3", "1"),
        ("6", "1"),
    ]
    assert plots["Length in time"].alt == "Length in time. Medians. default: 1.5."
    assert "Moves: 25. Think time (s): the median is 2," in plots["People's think times"].alt
    assert plots["Games over time"].rows[-3:] == [
        ["2030-01-10", "0", "1"],
        ["2030-01-11", "0", "0"],
        ["2030-01-12", "1", "0"],
    ]


def test_one_game_is_plotted_and_users_text_stays_text(tmp_path):
    game = game_rows(0, kind=AWKWARD, variant=f"'{AWKWARD}", reason=f"{AWKWARD}\x01")
    done, page = report(write_tables(tmp_path / "tables", [game]), f"--title={AWKWARD}")
    plots = figures(page)

    assert (done.exit_code, done.stderr) == (0, "")
    assert "<b>" not in page
    assert f"Wins by seat: {AWKWARD}, 2 seats" in plots
    assert f"{AWKWARD}\\x01" in plots["How games ended"].texts


@pytest.mark.parametrize("convert", [lambda folder: folder, as_parquet], ids=["csv", "parquet"])
def test_an_empty_dataset_gets_a_page_that_says_so(tmp_path, convert):
    done, page = report(convert(write_tables(tmp_path / "tables", [])))
    assert (done.exit_code, figures(page)) == (0, {})
    assert "This dataset has no games." in page


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace(",", ";"), "utf-8"),
        (
            lambda text: text.replace("\n", "\r\n", 2).replace(",,", ", ,").replace("chess", " chess "),
            "utf-8",
        ),
        (lambda text: f"March,,\n\n{text}\n\n", "utf-8"),
        (lambda text: text.replace("kind,game", "Kind, Game").replace("False", "FALSE"), "utf-16"),
        (lambda text: text.replace("T12:00:00.000Z", " 13:00:00+01:00").replace("90000", "90000.0"), "utf-8"),
    ],
)
def test_a_csv_that_was_saved_again_reads_the_same(tables, change, encoding):
    before = rows_in(tables)
    for file in tables.iterdir():
        file.write_text(change(file.read_text(encoding="utf-8-sig")), encoding=encoding)
    assert rows_in(tables) == before


def test_the_newer_format_is_read_whatever_the_folder_is_called(tables, tmp_path):
    before = rows_in(tables)
    folder = as_parquet(tables).rename(tmp_path / "kind=[a]*'s")
    assert rows_in(folder) == before
    assert len(rows_in(write_tables(folder, [game_rows(0)]))[0]) == 1


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("games", "2030-01-02T12:00:00.000Z", "01/02/30", 'created_at is "01/02/30", and not a time such as'),
        ("games", "90000", "90.000", 'duration_ms is "90.000", and not digits'),
        ("seats", "won", "winner", "no header names won"),
        ("seats", "True", "", "a row has no won"),
        ("decisions", '""}"', '"""', "and not JSON"),
        ("decisions", ",person,[]", "", "Line: 2"),
    ],
)
def test_a_damaged_csv_is_named_with_the_cause(tables, name, old, new, cause):
    file = tables / f"{name}.csv"
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(CommandError, match=rf"table {name} cannot be read from .*{name}\.csv: .*{cause}"):
        report(tables)


def test_a_cut_off_or_missing_table_is_named_and_the_old_page_stays(tables, tmp_path):
    page, file = tmp_path / "report.html", as_parquet(tables) / "decisions.parquet"
    page.write_text("old")
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(CommandError, match="The table decisions cannot be read"):
        report(tables)
    duckdb.sql("SELECT 'chess' AS kind").write_parquet(str(file))
    with pytest.raises(CommandError, match=r"decisions\.parquet: it has no column game, version"):
        report(tables)
    file.unlink()
    with pytest.raises(CommandError, match="The table decisions is missing"):
        report(tables)
    assert page.read_text() == "old"


def test_what_is_no_dataset_or_no_page_is_refused(tables, tmp_path, monkeypatch):
    for folder, cause in (
        ("none", "No such file"),
        ("tables/games.csv", "Not a directory"),
        ("", "no games"),
    ):
        with pytest.raises(CommandError, match=f"{cause}.*Give the folder"):
            report(tmp_path / folder)
    with pytest.raises(CommandError, match=r"must end in \.html"):
        report(tables, f"--output={tables / 'games.csv'}")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(CommandError, match=r"needs matplotlib\. Install Parlour with its `report` extra"):
        report(tables)


def test_tables_that_disagree_or_a_games_missing_table_give_warnings(tmp_path):
    game = game_rows(0, kind="jackaroo")
    game["decisions"].pop()
    done, page = report(write_tables(tmp_path / "tables", [game]))

    assert done.exit_code == 3
    for warning in ("games and decisions disagree about 1 of", "The table jackaroo_captures is missing"):
        assert warning in done.stderr
        assert warning in page
    assert "How games ended" in figures(page)


def test_an_outside_game_adds_the_manuals_plot_and_a_faulty_one_is_named(tmp_path):
    [example] = examples(read_page("report"), "python")
    env = installed(tmp_path / "site", race="racing:GAME")
    (tmp_path / "site/racing.py").write_text(
        f"{example}\nfrom parlour_engine.game import Game\nfrom tests.harness.games.race import Race\n"
        "PLOTS.append(Rates('Faulty', 'SELECT laps FROM games', measure='', by=''))\n"
        "GAME = Game(Race(), plots='racing:PLOTS')\n"
    )
    folder = write_tables(tmp_path / "tables", [game_rows(0, kind="race"), game_rows(1, winner=None)])
    done = parlour("report", folder, "--output", tmp_path / "report.html", env=env)

    assert done.returncode == 3
    assert re.fullmatch(r'Race: "Faulty" cannot be drawn: .*"laps".*\n', done.stderr)
    [people] = figures((tmp_path / "report.html").read_text(encoding="utf-8"), "Race")["Who wins"].rows
    assert people[:3] == ["People", "1", "2"]


@pytest.mark.parametrize(
    "values",
    [
        [0],
        [0.25],
        [-5, 5],
        [0.1, 0.2, 0.3],
        [0, 1, 1, 2, 10**9],
        [0, 0.001, 0.01, 0.5, 86400],
        [1e9, 1e9 + 1],
    ],
)
def test_a_histogram_counts_every_value_once(values):
    [chart] = drawn(Histogram, f"SELECT unnest({values}::double[] || ['nan'::double, NULL]) AS value")
    assert sum(int(row[2]) for row in chart.reading.rows) == len(values)


def test_a_plot_says_what_it_leaves_out():
    [chart] = drawn(Totals, "SELECT n AS label, n AS value, n AS place FROM range(40) AS t(n)")
    assert [label for label, _ in chart.reading.rows] == [*map(str, range(24, 40))]
    assert chart.note == "The largest 16 of 40 are shown."
    charts = drawn(Rates, "SELECT n AS panel, 'a' AS label, true AS hit FROM range(8) AS t(n), range(n)")
    assert [chart.title for chart in charts] == [f"Title: {n}" for n in range(2, 8)]
    assert charts[0].note == "The largest 6 of 7 groups have a plot."


def test_quartiles_and_periods():
    [boxes] = drawn(Spreads, "SELECT 'a' AS label, n AS value FROM range(101) AS t(n)")
    assert boxes.reading.rows == [("a", "101", "5", "25", "50", "75", "95")]
    [lines] = drawn(Trend, "SELECT '_a' AS label, n % 2 AS x, n AS value FROM range(10) AS t(n)")
    assert lines.reading.rows == [("_a", "0", "5", "2", "4", "6"), ("_a", "1", "5", "3", "5", "7")]
    assert b">_a<" in lines.svg
    [years] = drawn(
        Timeline, "SELECT 'a' AS label, unnest(['2020-06-01', '2029-01-01']::timestamp[]) AS time"
    )
    assert years.reading.rows == [(str(year), str(int(year in (2020, 2029)))) for year in range(2020, 2030)]
