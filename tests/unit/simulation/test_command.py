import json
import shlex
import sys

import pytest

from parlour_boards import files
from parlour_boards.design.templates import template
from parlour_cli.exports import read_lines
from parlour_engine import plugins
from parlour_replay.kinds import kind_named
from tests.harness import ROOT
from tests.harness.plugins import BARE, installed
from tests.harness.simulating import HERE, results, run
from tests.unit.board_files.importing import SHEET

SHORT = ("--options", '{"maxRounds": 3}', "--seats", 2, "--games", 2, "--jobs", 1)
RACE = ("race", "--options", '{"goal": 20}')


@pytest.fixture(autouse=True, scope="module")
def outside_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    installed(folder, liars_dice="liars_dice.rules:LiarsDice", **BARE)
    caches = (plugins.load, plugins._entry_points, kind_named)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        for each in caches:
            each.cache_clear()
        yield
    for each in caches:
        each.cache_clear()


@pytest.mark.parametrize(
    ("kind", "options", "bots", "name"),
    [
        ("minesweeper", {"level": "beginner"}, "default,random", "games.csv"),
        ("jackaroo", {"playerCount": 2}, "default,random", "games.ndjson"),
        ("boards", {"maxRounds": 15}, "default,random,default", "games.parquet"),
        ("liars_dice", {}, f"default,{HERE}:careless", "games.ndjson"),
    ],
)
def test_the_output_is_the_same_whatever_the_jobs_and_verifies_and_feeds_dataset(
    tmp_path, kind, options, bots, name
):
    import pyarrow.parquet as pq

    arguments = (kind, "--games", 6, "--seed", 3, "--options", json.dumps(options), "--bots", bots)
    one, two = tmp_path / name, tmp_path / f"2-{name}"
    printed = results(*arguments, "--jobs", 1, "-o", one)
    assert results(*arguments, "--jobs", 2, "-o", two) == printed
    assert one.read_bytes() == two.read_bytes()

    verified = run("verify", "--file", one)
    assert (verified.status, "6 verified" in verified.out) == (0, True)

    assert run("dataset", one, "-o", tmp_path / "tables", "--jobs", 1).status == 0
    decisions, seats = (
        pq.read_table(tmp_path / f"tables/{it}.parquet").to_pylist() for it in ("decisions", "seats")
    )
    assert (len(decisions), {row["made_by"] for row in decisions}) == (printed["moves"], {"bot"})
    winners = [row for row in seats if row["won"]]
    for seat, wins in enumerate(printed["winsBySeat"]):
        assert wins["count"] == sum(row["seat"] == seat for row in winners)
    for bot, wins in printed["winsByBot"].items():
        assert wins["count"] == len({row["game"] for row in winners if row["name"] == bot})


def test_it_prints_wins_lengths_and_endings():
    done = run(
        "simulate",
        "race",
        "--options",
        '{"goal": 1}',
        "--games",
        10,
        "--bots",
        "Default, random",
        "--jobs",
        1,
    )
    rows = [line.split() for line in done.out.splitlines()]
    assert ["0", "10", "100.0%", "72.2%", "to", "100.0%"] in rows
    assert ["random", "10", "1", "5", "50.0%", "23.7%", "to", "76.3%"] in rows
    assert ["goal", "10", "100.0%", "72.2%", "to", "100.0%"] in rows
    assert ["moves", "1.0", "1.0", "to", "1.0", "1", "1", "1", "1", "1"] in rows


@pytest.mark.parametrize(
    ("arguments", "seats"),
    [
        (["liars_dice"], 6),
        (["liars_dice", "--bots", "default,random,random"], 3),
        (["liars_dice", "--bots", "default,random", "--seats", 5], 5),
        (["boards", "--bots", "default,random", "--options", '{"maxPlayers": 4, "maxRounds": 1}'], 4),
        (["minesweeper", "--options", '{"coop": true}'], 1),
        (["minesweeper", "--options", '{"coop": true}', "--bots", "default,random"], 2),
    ],
)
def test_the_number_of_seats(arguments, seats):
    assert len(results(*arguments, "--games", 1)["winsBySeat"]) == seats


def test_a_game_that_raises_is_left_out_and_its_command_line_repeats_it(tmp_path):
    output, bots = tmp_path / "games.ndjson", f"random,{HERE}:flaky"
    done = run("simulate", *RACE, "--games", 30, "--bots", bots, "--jobs", 1, "--json", "-o", output)
    printed = json.loads(done.out)
    assert (done.status, printed["games"] + printed["failed"]) == (1, 30)
    assert f"{printed['games']} verified" in run("verify", "--file", output).out
    assert len(printed["failures"]) > 2
    for failure in printed["failures"]:
        said = (
            f"The game with seed {failure['seed']} {failure['cause']}\n  To repeat it: {failure['repeat']}\n"
        )
        again = run(*shlex.split(failure["repeat"])[1:])
        assert ("IndexError" in said, said in done.err, said in again.err) == (True, True, True)
        assert ", in flaky\n" in again.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--max-moves", 2], "seed 5 stalled at move 3: it had not ended after 2 moves."),
        (
            ["--bots", f"{HERE}:asleep", "--move-seconds", 1],
            "seed 5 stalled at move 1: one move took over 1 s.",
        ),
        (["--bots", f"{HERE}:crashing", "--games", 2, "--jobs", 2], "A worker process died."),
    ],
)
def test_with_no_game_ended_an_older_output_is_kept(tmp_path, flags, cause):
    (output := tmp_path / "games.parquet").write_text("yesterday's")
    done = run("simulate", *RACE, "--seed", 5, "--games", 1, "-o", output, *flags)
    assert (done.status, cause in done.err, "parlour simulate race --games 1 --seed" in done.err) == (
        1,
        True,
        True,
    )
    assert (output.read_text(), list(tmp_path.iterdir())) == ("yesterday's", [output])


def test_a_bot_is_found_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "greedy_bot.py").write_text("def choose(view, seat, legal, random):\n    return legal[-1]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    assert results(*RACE, "--bots", "greedy_bot:choose", "--games", 1)["moves"] == 7


def titles(export):
    lines = map(json.loads, read_lines(export))
    return json.dumps([line["data"] for line in lines if line["type"] == "SquaresCopied"])


@pytest.mark.parametrize(
    ("content", "flags", "title"),
    [
        (files.write(template("quick"), "json"), [], "Admiral's Walk"),
        (files.write(template("large"), "csv"), [], "Crown Island"),
        (SHEET.replace(",", ";").encode("utf-16"), [], "Quay Station"),
        (SHEET.replace("Price", "Zzz").encode(), ["--map", "price:Zzz"], "Quay Station"),
        ((ROOT / "tests/unit/board_files/workbooks/board.ods").read_bytes(), [], "Quay Station"),
    ],
    ids=["our JSON", "our CSV", "a saved sheet", "with a mapping", "a workbook"],
)
def test_any_board_that_can_be_imported_is_played(tmp_path, content, flags, title):
    board, output = tmp_path / "board", tmp_path / "games.ndjson"
    board.write_bytes(content)
    assert results("boards", *SHORT, "--board", board, *flags, "-o", output)["games"] == 2
    assert title in titles(output)
    assert json.loads(next(read_lines(output)))["data"]["options"]["boardId"] >= 10**10
    assert run("verify", "--file", output).status == 0


def test_one_of_a_file_s_boards_must_be_chosen(tmp_path):
    board, output = tmp_path / "boards.json", tmp_path / "games.ndjson"
    board.write_bytes(b"[%b]" % b",".join(files.write(template(name), "json") for name in ("quick", "large")))
    for flags in ([], ["--board-number", 3]):
        refused = run("simulate", "boards", *SHORT, "--board", board, *flags)
        assert "--board-number: 1 for 'Fishing Village', 2 for 'The Long Coast'" in refused.err
    results("boards", *SHORT, "--board", board, "--board-number", 2, "-o", output)
    assert "Crown Island" in titles(output)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess", "No game called 'chess'"),
        ("jackaroo --options {playerCount:2}", "Invalid options: Invalid JSON"),
        ("""jackaroo --options '{"players": 2}'""", "Invalid options: players"),
        ("boards --seats 7", "--seats must be from 2 to 6, not 7"),
        ("jackaroo --bots clever", "There is no bot called 'clever'"),
        ("jackaroo --bots my_bot.py:choose", "such as my_bot:choose"),
        ("jackaroo --bots ,", "names no bot"),
        ("jackaroo --bots nowhere:choose", "No module named 'nowhere'"),
        (f"jackaroo --bots {HERE}:one_argument", "a function of (view, seat, legal, random)"),
        ("jackaroo --board board.csv", "takes no board"),
        ("boards --board missing.csv", "Cannot read missing.csv"),
        ("boards --board mapless.csv", "--map price:Zzz"),
        ("boards --map price:Zzz", "need --board"),
        ("""boards --options '{"boardId": 4}'""", "parlour boards export 4"),
        ("""boards --board board.csv --options '{"template": "quick"}'""", "leave boardId and template out"),
        ("boards --board board.csv -o board.csv", "is the board"),
        ("jackaroo -o games.txt", "must end in .ndjson"),
        ("jackaroo -o nowhere/games.csv", "Cannot write nowhere/games.csv"),
    ],
)
def test_a_bad_request_is_refused_by_name_and_writes_nothing(tmp_path, monkeypatch, line, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "board.csv").write_text(SHEET)
    (tmp_path / "mapless.csv").write_text(SHEET.replace("Price", "Zzz"))
    done = run("simulate", *shlex.split(line))
    assert (done.status, done.out, len(list(tmp_path.iterdir()))) == (1, "", 2)
    assert cause in done.err
