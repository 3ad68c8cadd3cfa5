"""Making a dataset in this process, and reading it back."""

import gzip
import json
from collections import Counter, defaultdict

import pyarrow.parquet as pq

from parlour_cli.datasets.building import build
from parlour_replay.datasets.publishing import Pseudonyms
from parlour_replay.datasets.recipe import Recipe
from tests.harness.logs import RECORDED

KEY = b"a key that only the tests use"


def saved(path, lines):
    path.write_bytes(b"".join(line + b"\n" for line in lines))
    return path


def unpacked(folder, name, recording="format-1"):
    path = folder / f"{recording}-{name}"
    path.write_bytes(gzip.decompress((RECORDED / recording / f"{name}.gz").read_bytes()))
    return path


def made(output, *files, views=False, key=None, format="parquet"):
    """The Parquet tables, and the complaints."""
    complaints = []
    build(files, output, format, Recipe(views, Pseudonyms(key)), 1, lambda *_: None, complaints.append)
    return tables_in(output), complaints


def tables_of(folder, lines, **options):
    """Those of a sound log."""
    tables, complaints = made(folder / "tables", saved(folder / "log.ndjson", lines), **options)
    assert complaints == []
    return tables


def tables_in(folder):
    return {path.stem: pq.read_table(path).to_pylist() for path in folder.glob("*.parquet")}


def picked(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def assert_every_decision_has_its_command(tables):
    assert tables["decisions"]
    for row in tables["decisions"]:
        legal, command = json.loads(row["legal"]), json.loads(row["command"])
        assert command["type"]
        assert command not in legal if row["chosen"] is None else legal[row["chosen"]] == command
    moves = Counter(picked(tables["decisions"], "kind", "game"))
    assert all(game["moves"] == moves[game["kind"], game["game"]] for game in tables["games"])


def wins_by_seat(tables, kind):
    """As the stats route gives them: games and wins, by variant and number of seats."""
    wins = defaultdict(list)
    for game in tables["games"]:
        if game["kind"] == kind and game["reason"] not in (None, "abandoned", "moderated"):
            seats = [row for row in tables["seats"] if (row["kind"], row["game"]) == (kind, game["game"])]
            wins[game["variant"], game["seats"]].append([row["won"] for row in seats])
    return {key: (len(games), [*map(sum, zip(*games, strict=True))]) for key, games in wins.items()}


def record_of(tables, kind, player):
    """As the route of a player's record gives it."""
    seats = {row["game"]: row for row in tables["seats"] if (row["kind"], row["player"]) == (kind, player)}
    if kind == "minesweeper":
        rounds = [row for row in tables["minesweeper_rounds"] if row["counted"] and row["game"] in seats]
        won = [row["outcome"] == "won" for row in rounds]
    else:
        ended = (game for game in tables["games"] if game["reason"] not in (None, "abandoned", "moderated"))
        won = [seats[game["game"]]["credited"] for game in ended if game["game"] in seats]
    return {"played": len(won), "won": sum(won)}
