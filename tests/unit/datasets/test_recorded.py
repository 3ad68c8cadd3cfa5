"""Datasets of the logs that releases recorded."""

import json
import re
from collections import Counter

import pytest

from parlour_replay import history
from parlour_replay.datasets.recipe import Recipe, tables_of
from tests.harness import BUILT_IN, ROOT
from tests.harness import datasets as d
from tests.harness.logs import RECORDINGS, recorded_lines
from tests.releases import RELEASES


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    def of(recording):
        lines = [line for kind in BUILT_IN for line in recorded_lines(kind, recording)]
        return d.tables_of(tmp_path_factory.mktemp(recording), lines, views=True)

    return {recording: of(recording) for recording in RECORDINGS}


@pytest.mark.parametrize("recording", RECORDINGS)
def test_every_game_is_there_and_every_decision_has_its_command(datasets, recording):
    tables = datasets[recording]
    rows = [json.loads(line) for kind in BUILT_IN for line in recorded_lines(kind, recording)]

    created = [(row["service"], row["stream"]) for row in rows if row["type"] == "GameCreated"]
    assert d.picked(tables["games"], "kind", "game") == sorted(created)
    d.assert_every_decision_has_its_command(tables)
    types = Counter(json.loads(row["command"])["type"] for row in tables["decisions"])
    events = Counter(row["type"] for row in rows)
    for command, event in {
        "ROLL": "DiceRolled",
        "BID": "BidMade",
        "PROPOSE_TRADE": "TradeProposed",
        "HINT": "HintGiven",
        "RESTART": "RoundRestarted",
    }.items():
        assert types[command] == events[event] > 0
    assert len(tables["jackaroo_captures"]) == events["MarbleCaptured"] > 0
    assert len(tables["boards_payments"]) == events["CashPaid"]
    assert all(row["chosen"] is not None for row in tables["decisions"] if row["made_by"] != "person")


@pytest.mark.parametrize("kind", BUILT_IN)
def test_legal_and_view_are_what_that_seat_was_sent(datasets, kind):
    rows = [row for row in datasets["first"]["decisions"] if row["kind"] == kind][::3]
    for game in {row["game"] for row in rows}:
        before = {step.version + 1: step for step in history(recorded_lines(kind), kind, game)}
        for row in (row for row in rows if row["game"] == game):
            sent = before[row["version"]].snapshot(row["seat"])
            assert (json.loads(row["view"]), json.loads(row["legal"])) == (sent["view"], sent["legal"])


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_winners_are_those_that_the_releases_stats_routes_gave(datasets, release):
    tables = datasets[release.name]
    answers = {request["path"]: request["answer"] for request in release.json("requests")}

    for kind in ("jackaroo", "boards"):
        given = answers[f"/api/v1/stats/{kind}/wins"]["tables"]
        expected = {(each["ruleset"], each["players"]): (each["games"], each["wins"]) for each in given}
        assert d.wins_by_seat(tables, kind) == expected != {}
    record = answers["/api/v1/players/me/record"]
    assert {kind: d.record_of(tables, kind, record["playerId"]) for kind in BUILT_IN} == record["games"]


def test_payments_add_up_to_each_rounds_cash(datasets):
    tables = datasets["first"]
    assert len(tables["boards_net_worth"]) > 50
    for row in tables["boards_net_worth"]:
        paid = [
            it
            for it in tables["boards_payments"]
            if it["game"] == row["game"] and it["round"] <= row["round"]
        ]
        signs = [(it["payee_seat"] == row["seat"]) - (it["payer_seat"] == row["seat"]) for it in paid]
        assert row["cash"] == sum(sign * it["amount"] for sign, it in zip(signs, paid, strict=True))
        assert (row["net_worth"] > row["cash"]) == (row["properties"] > 0)
    trades = d.picked(tables["boards_trades"], "give_cash", "take_cash", "outcome")
    assert trades == [(5, 0, "rejected"), (50, 0, "accepted")]


def test_a_capture_names_the_seats_and_the_card_of_its_move(datasets):
    tables = datasets["first"]
    for capture in tables["jackaroo_captures"]:
        moves = (it for it in tables["decisions"] if it["game"] == capture["game"])
        move = max((it for it in moves if it["version"] <= capture["version"]), key=lambda it: it["version"])
        players = json.loads(move["view"])["players"]
        assert capture["seat"] == move["seat"]
        assert capture["marble"] in players[capture["victim"]]["marbles"]
        assert capture["rank"] in [card["rank"] for card in players[move["seat"]]["hand"]]


def test_the_manual_gives_every_column_with_its_type():
    sections = re.findall(
        r"^### `(\w+)`\n(.*?)(?=^#)", (ROOT / "docs/reference/datasets.md").read_text(), re.M | re.S
    )
    written = {table: re.findall(r"^\| `(\w+)` \| (\S+) \|", text.lower(), re.M) for table, text in sections}

    assert written == {
        table: [(it.name, it.type + "?" * it.is_nullable) for it in Recipe(True).columns(table, row)[2:]]
        for kind in BUILT_IN
        for table, row in tables_of(kind).items()
    }
