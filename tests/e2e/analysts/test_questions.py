"""The examples of docs/how-to/analysts.md, run as written, on the release's logs and one game given up.

The answers are checked against the raw events, the release's stats routes and what `simulate` prints.
"""

import json
import re
import subprocess
from collections import Counter, defaultdict
from contextlib import chdir
from datetime import datetime, timedelta
from pathlib import Path

import duckdb
import pytest

from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from tests.harness import BUILT_IN
from tests.harness.logs import lines_of
from tests.harness.manual import examples, read_page, shell_environment
from tests.harness.reports import figures, recorded_exports
from tests.releases import Fixture

PAGE = read_page("analysts")
STATS = {each["path"]: each.get("answer") for each in Fixture("format-1").json("requests") if "path" in each}


def given_up():
    """Three moves that take four seconds each, and then Zoe resigns."""
    game = InMemoryGame(Jackaroo()).create("Yan", turnSeconds=0)
    game.join("Zoe")
    for _ in range(3):
        seat = next(seat for seat in (0, 1) if game.snapshot(seat)["legal"])
        game.now += 4000
        game.command(("Yan", "Zoe")[seat], **game.snapshot(seat)["legal"][0])
    game.command("Zoe", "RESIGN")
    return game


class Analyst:
    def __init__(self, folder):
        self.folder = folder
        recorded_exports(folder)
        with (folder / "jackaroo.ndjson").open("ab") as log:
            log.writelines(line + b"\n" for line in lines_of(given_up()))
        # test_examples.py runs the line that needs a server.
        script = re.sub(r".*parlour events export.*", "", "".join(examples(PAGE, "sh")))
        options = {"cwd": folder, "env": shell_environment(), "capture_output": True, "text": True}
        done = subprocess.run(["sh", "-ec", script], **options)
        assert done.returncode == 0, done.stderr
        self.printed = done.stdout

    def ask(self, heading):
        [query] = examples(PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0], "sql")
        with chdir(self.folder), duckdb.connect() as db:
            return db.sql(query).fetchall()

    def events(self, log, *types):
        lines = map(json.loads, (self.folder / f"{log}.ndjson").read_bytes().splitlines())
        return [line for line in lines if line["type"] in types or not types]


@pytest.fixture(scope="module")
def analyst(tmp_path_factory):
    return Analyst(tmp_path_factory.mktemp("analyst"))


def test_every_query_is_asked_here():
    assert set(re.findall(r"^```(\w+)", PAGE, re.MULTILINE)) == {"sh", "sql"}
    asked = re.findall(r'\.ask\("(.*?)"\)', Path(__file__).read_text(encoding="utf-8"))
    assert len({*asked}) == len(examples(PAGE, "sql"))


def test_who_wins(analyst):
    expected = defaultdict(lambda: [0, 0])
    for kind in ("jackaroo", "boards"):
        winners = {line["stream"]: line["data"]["winners"] for line in analyst.events(kind, "GameWon")}
        for line in analyst.events(kind, "PlayerJoined"):
            if line["stream"] in winners:
                record = expected[kind, line["data"]["name"], line["data"]["playerId"]]
                record[0] += 1
                record[1] += line["data"]["seat"] in winners[line["stream"]]
    answer = analyst.ask("Who wins most?")
    assert sorted(answer) == sorted((kind, name, *record) for (kind, name, _), record in expected.items())
    assert ("jackaroo", "Yan", 1, 1) in answer


def test_giving_up_and_thinking(analyst):
    assert analyst.ask("Where do people give up?") == [("jackaroo", 1, 3)]
    thought = {(kind, move): rest for kind, move, *rest in analyst.ask("Which moves take the most thought?")}
    assert thought["minesweeper", "HINT"][0] == len(analyst.events("minesweeper", "HintGiven"))
    # The log has each trade's answer straight after its proposal.
    proposed, closed = analyst.events("boards", "TradeProposed", "TradeClosed")[:2]
    wait = datetime.fromisoformat(closed["at"]) - datetime.fromisoformat(proposed["at"])
    assert thought["boards", "REJECT_TRADE"] == [1, wait / timedelta(milliseconds=1)]


def test_endings_and_lengths(analyst):
    answer = analyst.ask("How do games end, and how long do they take?")
    assert [row[:3] for row in answer if row[0] != "minesweeper"] == [
        ("boards", "rounds", 1),
        ("jackaroo", "home", 2),
        ("jackaroo", "resigned", 1),
    ]
    assert ("jackaroo", "resigned", 1, 3, 0.2) in answer


def test_wins_by_seat_are_those_of_the_stats_routes(analyst):
    tables = {
        (kind, table["ruleset"], table["players"]): (table["games"], table["wins"])
        for kind in ("boards", "jackaroo")
        for table in STATS[f"/api/v1/stats/{kind}/wins"]["tables"]
    }
    games, (first, second) = tables["jackaroo", "quick", 2]
    tables["jackaroo", "quick", 2] = games + 1, (first + 1, second)  # Yan's win.
    assert [row for row in analyst.ask("Does the seat matter?") if row[0] != "minesweeper"] == [
        (*key, seat, games, won / games)
        for key, (games, wins) in sorted(tables.items())
        for seat, won in enumerate(wins)
    ]


def test_the_simulation(analyst):
    wins = Counter(seat for line in analyst.events("bots", "GameWon") for seat in line["data"]["winners"])
    seats = analyst.ask("Is a board fair, before anyone has played it?")
    assert [row[:3] for row in seats] == [(seat, wins[seat], wins[seat] / 20) for seat in (0, 1)]
    assert all(0.15 < margin < 0.22 for *_, margin in seats)
    printed = re.findall(r"^(default|random) +(\d+) +1 +(\d+) ", analyst.printed, re.MULTILINE)
    assert (
        analyst.ask("Which bot plays better?") == [(bot, int(n), int(won)) for bot, n, won in printed] != []
    )


def test_an_early_lead(analyst):
    winners = {line["stream"]: line["data"]["winners"] for line in analyst.events("bots", "GameWon")}
    with duckdb.connect() as db:
        worth = db.read_parquet(str(analyst.folder / "bots/boards_net_worth.parquet")).filter("round = 5")
        leaders = dict(worth.order("net_worth, seat DESC").select("game, seat").fetchall())
    led_and_won = sum(seat in winners[game] for game, seat in leaders.items())
    assert analyst.ask("Does an early lead last?") == [(20, led_and_won)]


def test_what_a_player_saw_and_could_do(analyst):
    deals = {line["stream"]: line["data"]["hands"] for line in analyst.events("jackaroo", "CardsDealt")[::-1]}
    answer = analyst.ask("What could a player see, and what could they have done?")
    assert len(answer) > 2
    for game, seat, view, legal, command, chosen in answer:
        assert [[card["rank"] for card in player["hand"]] for player in json.loads(view)["players"]] == [
            [card["rank"] if owner == seat else "hidden" for card in hand]
            for owner, hand in enumerate(deals[game])
        ]
        assert chosen is None or json.loads(legal)[chosen] == json.loads(command)
    assert any(chosen is not None for *_, chosen in answer)


def test_buying(analyst):
    bought = [line for line in analyst.events("boards", "CashPaid") if line["data"]["reason"] == "purchase"]
    offers = analyst.events("boards", "OfferClosed")
    assert analyst.ask("When people can buy, do they?") == [(len(offers), len(bought))]


def test_the_games_own_tables(analyst):
    [win] = [
        line["data"] for line in analyst.events("minesweeper", "FieldCleared") if not line["data"]["hinted"]
    ]
    efficiency = pytest.approx(win["bbbv"] / win["clicks"], abs=0.001)
    assert analyst.ask("How good are the sweepers?") == [("beginner", 1, win["timeMs"], efficiency)]

    played, captures = {}, Counter()
    for line in analyst.events("jackaroo", "CardPlayed", "MarbleCaptured"):
        if line["type"] == "CardPlayed":
            played[line["stream"]] = line["data"]["card"]["rank"]
        else:
            captures[played[line["stream"]]] += 1
    assert dict(analyst.ask("Which cards capture?")) == captures != {}

    squares = sorted(STATS["/api/v1/stats/boards/1/squares"]["squares"], key=lambda each: -each["rent"])
    rents = [("1", each["position"], each["rent"]) for each in squares[:5]]
    assert analyst.ask("Which squares earn the most rent?") == rents


def test_raw_events(analyst):
    counts = Counter(line["type"] for line in analyst.events("jackaroo"))
    assert {name: events for name, events, _ in analyst.ask("Raw events")} == counts


def test_what_is_published_is_finished_and_has_no_names(analyst):
    with chdir(analyst.folder), duckdb.connect() as db:
        assert db.sql("SELECT DISTINCT status FROM 'open/games.parquet'").fetchall() == [("finished",)]
        assert "name" not in db.sql("FROM 'open/seats.parquet'").columns


def test_the_report_has_each_games_own_plots_and_names_nobody(analyst):
    page = (analyst.folder / "report.html").read_text(encoding="utf-8")
    minesweeper, jackaroo, boards = (figures(page, kind.title()) for kind in BUILT_IN)
    assert not re.search("Nothing to plot for: (?!Wins by seat[.])", page)

    assert minesweeper["Efficiency"].rows[0][:2] == ["beginner", "1"]
    assert minesweeper["Efficiency"].rows[0][4] == "63"  # 3BV 17 in 27 clicks.
    captures = [figure for title, figure in jackaroo.items() if title.startswith("Which cards capture")]
    total = sum(int(row[1]) for figure in captures for row in figure.rows)
    assert total == len(analyst.events("jackaroo", "MarbleCaptured"))
    assert boards["What becomes of trades"].rows[0][2] == str(len(analyst.events("boards", "TradeProposed")))
    # The board had two games.
    [(_, position, rent), *_] = analyst.ask("Which squares earn the most rent?")
    assert boards["Which squares earn the most rent: board 1"].rows[0] == [
        f"Square {position}",
        f"{rent / 2:g}",
    ]

    words = re.sub(r'src="[^"]*"', "", page) + str([minesweeper, jackaroo, boards])
    for line in (line for kind in ("jackaroo", "boards") for line in analyst.events(kind, "PlayerJoined")):
        assert not re.search(rf"\b({line['data']['name']}|{line['data']['playerId']})\b", words)
