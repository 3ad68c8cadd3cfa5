"""`parlour dataset` as a command: on outside games, on two cores, and its exit statuses."""

import json
import os
import re

from parlour_engine.testing import InMemoryGame
from tests.harness import ROOT
from tests.harness import datasets as d
from tests.harness.cli import parlour
from tests.harness.games.vault import Vault
from tests.harness.logs import lines_of, recorded_lines
from tests.harness.plugins import BARE, installed
from tests.harness.tutorial import EXAMPLE

DICE = """
from liars_dice.events import CupsLifted
from liars_dice.rules import LiarsDice
from parlour_engine.game import Game

{}

GAME = Game(LiarsDice(), tables="dice:DiceTables")

class Secretive(LiarsDice):
    def discloses_seed(self, state):
        return False
"""


def with_dice(folder, entry_point):
    """The example game, with the table that the manual gives it."""
    env = installed(folder, liars_dice=entry_point, **BARE)
    [table] = re.findall(
        r"```python\n(from typing import NamedTuple.*?)```",
        (ROOT / "docs/reference/games.md").read_text(),
        re.S,
    )
    (folder / "dice.py").write_text(DICE.format(table))
    return {"PYTHONPATH": env["PYTHONPATH"] + os.pathsep + str(EXAMPLE)}


def test_the_example_game_and_a_free_form_command_of_a_game_with_only_rules(tmp_path):
    env, dice = with_dice(tmp_path / "site", "dice:GAME"), tmp_path / "dice.ndjson"
    playing = ("--games", 4, "--seats", 3, "--bots", "default,random", "--jobs", 1)
    assert parlour("simulate", "liars_dice", *playing, "--output", dice, env=env).returncode == 0
    vault = InMemoryGame(Vault()).create("ann", starts="open")
    vault.command("ann", "WHISPER", word="sesame")
    files = dice, d.saved(tmp_path / "vault.ndjson", lines_of(vault))

    ran = parlour("dataset", *files, "--output", tmp_path / "tables", "--views", "--jobs", 1, env=env)
    assert (ran.returncode, ran.stderr) == (0, "")
    tables, events = d.tables_in(tmp_path / "tables"), [*map(json.loads, dice.read_text().splitlines())]
    d.assert_every_decision_has_its_command(tables)
    *moves, whisper = tables["decisions"]
    assert (json.loads(whisper["command"]), whisper["chosen"]) == (
        {"type": "WHISPER", "word": "sesame"},
        None,
    )
    assert len(moves) == sum(event["type"] in ("BidMade", "CupsLifted") for event in events)
    assert all(move["chosen"] is not None and move["made_by"] == "bot" for move in moves)
    seats = [row for row in tables["seats"] if row["kind"] == "liars_dice"]
    assert set(d.picked(seats, "name", "bot")) == {("default", True), ("random", True)}
    losses = d.picked(tables["liars_dice_showdowns"], "game", "loser")
    assert all(row["won"] == (losses.count((row["game"], row["seat"])) < 5) for row in seats)

    env = with_dice(tmp_path / "secretive", "dice:Secretive")
    ran = parlour("dataset", dice, "--output", tmp_path / "public", "--public", "--jobs", 1, env=env)
    assert "unfinished or still secret: 4." in ran.stdout
    assert d.tables_in(tmp_path / "public")["decisions"] == []


def test_two_jobs_write_the_same_bytes_and_a_bad_game_gives_status_3(tmp_path):
    lines = [*recorded_lines("jackaroo"), *recorded_lines("boards"), *recorded_lines("minesweeper")]
    log = d.saved(tmp_path / "log.ndjson", [*lines[:-1], lines[-1][:-9]])
    (tmp_path / "key").write_bytes(d.KEY + b"\r\n")
    d.made(tmp_path / "one", log, key=d.KEY)

    ran = parlour(
        "dataset", log, "-o", tmp_path / "two", "--jobs", 2, "--public", "--key-file", tmp_path / "key"
    )
    assert ran.returncode == 3
    assert f"NOT USED minesweeper {json.loads(lines[-1])['stream']}" in ran.stderr
    one, two = ({it.name: it.read_bytes() for it in (tmp_path / name).iterdir()} for name in ("one", "two"))
    assert one == two


def test_a_key_is_random_unless_it_is_given_and_must_be_long(tmp_path):
    log, key = d.saved(tmp_path / "log.ndjson", recorded_lines("minesweeper")), tmp_path / "key"
    key.write_text("short\n")

    def run(output, *flags):
        return parlour("dataset", log, "-o", tmp_path / output, "--jobs", 1, "--format", "CSV", *flags)

    assert [run(output, "--public").returncode for output in "ab"] == [0, 0]
    a, b = (set(re.findall(r"anon_\w+", (tmp_path / it / "seats.csv").read_text())) for it in "ab")
    assert len(a) == len(b - a) > 0
    refused = run("c", "--public", "--key-file", key)
    assert (refused.returncode, "must be 16 to 4,096 bytes" in refused.stderr) == (1, True)
    assert run("c", "--key-file", key).returncode == 2
    assert not (tmp_path / "c").exists()
