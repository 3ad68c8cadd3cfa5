"""What a public dataset must not hold, looked for in its bytes."""

import json
import re

import pyarrow.parquet as pq
import pytest

from parlour_boards import jobs
from parlour_boards.design import creation
from parlour_boards.design.templates import template
from parlour_boards.game import Boards
from parlour_boards.game.events import BoardCopied
from parlour_cli.errors import CommandError
from parlour_engine.core import arranging, lobby
from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from parlour_minesweeper.game import Minesweeper
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.matches import Entrant
from parlour_protocol.rpc import Player
from tests.harness import BUILT_IN
from tests.harness import datasets as d
from tests.harness.logs import lines_of, recorded_lines
from tests.harness.tables import Table

# In every id and text that the games below are given.
MARK = "zzq"
ANN, BOB = Player(f"p_{MARK}1", f"Ann {MARK}"), Player(f"x_{MARK}2", f"Bob {MARK}")


def named(game, id):
    return [line.replace(b'"game"', f'"{MARK}{id}"'.encode()) for line in lines_of(game)]


def designed_game(owner):
    """On a board whose every text is marked, down to its decks' names."""
    written = template("quick").model_dump(mode="json") | {"name": f"Board {MARK}", "description": MARK}
    card = {"text": f"Card {MARK}", "action": {"type": "collect", "amount": 5}}
    written["decks"] = {f"deck{MARK}": [card]}
    for tile in written["tiles"]:
        tile["title"] = f"Tile {MARK}"
        if tile["tile_type"] in ("CHANCE", "TREASURE", "TAX"):
            tile["action"] = {"type": "draw_card", "deck": f"deck{MARK}"}
    copied, *rest = jobs.copy_for_play(creation.unsaved(BoardFile.model_validate(written)), allow_gaps=False)
    board = copied.layout["board"] | {"id": 987654321, "owner_id": owner}
    setup = [BoardCopied(copied.layout | {"board": board}), *rest]
    options = {"boardId": 987654321, "name": f"Game {MARK}" if owner else None, "maxRounds": 8}
    game = InMemoryGame(Boards()).create(ANN, setup=setup, **options)
    game.join(BOB, entropy=f"Luck {MARK}")
    game.command(BOB, "READY")
    game.command(BOB, "CHAT", text=f"Chat {MARK}")
    game.command(ANN, "START")
    while not game.match.ending:
        game.command((ANN, BOB)[game.state.awaited], **game.snapshot(game.state.awaited)["legal"][0])
    return game


def arranged_game_and_rematch():
    game = Table(Jackaroo())
    seats = [Entrant(ANN.id, ANN.name), Entrant(BOB.id, BOB.name)]

    def fill(pending):
        arranging.seat_all(pending, seats, {"simulation": {"bots": [MARK, MARK]}})

    game.commit(lobby.open_game(game.rules, "game", game.rules.options_type(), game.inputs(), (), fill))
    game.command(ANN, **game.snapshot(0)["legal"][0])
    game.command(BOB, "RESIGN")
    rematch = game.open_rematch(ANN.id)
    rematch.join(BOB)
    rematch.command(ANN, "RESIGN")
    return [line.replace(b'"game', f'"{MARK}j'.encode()) for it in (game, rematch) for line in lines_of(it)]


def lost_round():
    game = InMemoryGame(Minesweeper(), seed=5).create(ANN, firstClick="any")
    game.command(
        ANN, "REVEAL", **dict(zip(("row", "col"), divmod(game.state.solution.index("*"), 10), strict=True))
    )
    return game


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    restarted = lost_round()
    restarted.command(ANN, "RESTART")
    lines = [
        *named(designed_game(BOB.id), "owned"),
        *named(designed_game(None), "ownerless"),
        *arranged_game_and_rematch(),
        *named(lost_round(), "lost"),
        *named(restarted, "restarted"),
        *named(InMemoryGame(Jackaroo()).create(ANN), "waiting"),
    ]
    return d.saved(tmp_path_factory.mktemp("public") / "log.ndjson", lines)


def all_bytes(folder):
    """With Parquet's values and metadata, since compression hides them from a search."""
    found = b"".join(path.name.encode() + path.read_bytes() for path in folder.iterdir())
    footers = [pq.read_metadata(path).to_dict() for path in folder.glob("*.parquet")]
    return found + repr((d.tables_in(folder), footers)).encode()


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_no_text_id_key_or_secret_seed_is_in_the_bytes(log, tmp_path, format):
    d.made(tmp_path / "private", log, views=True, format=format)
    assert d.made(tmp_path / "public", log, views=True, key=d.KEY, format=format)[1] == []

    private, public = all_bytes(tmp_path / "private"), all_bytes(tmp_path / "public")
    for text in (
        ANN.id,
        BOB.id,
        BOB.name,
        "987654321",
        *(it + MARK for it in ("Card ", "deck", "Game ", "Board ")),
    ):
        assert text.encode() in private
    # With a space or more letters, the mark is too long to be found by chance among compressed bytes.
    assert not re.search(rf"[ _\"'k]{MARK}|{MARK}[a-z0-9]{{2}}|987654321".encode(), public)
    assert d.KEY not in public
    assert lost_round().match.seed.encode() not in private + public


def test_only_finished_games_are_kept_and_they_still_join(log, tmp_path):
    private, _ = d.made(tmp_path / "private", log)
    public, _ = d.made(tmp_path / "public", log, key=d.KEY)

    def figures(games):
        return sorted(d.picked(games, "kind", "status", "moves", "reason"))

    assert figures(public["games"]) == figures(it for it in private["games"] if it["status"] == "finished")
    assert len(public["games"]) == len(private["games"]) - 2 == 5
    games = d.picked(public["games"], "kind", "game")
    assert games == sorted(games)
    assert all(set(d.picked(rows, "kind", "game")) <= set(games) for rows in public.values())
    assert len({row["player"] for row in public["seats"]}) == 2
    assert not any(row["bot"] or "name" in row for row in public["seats"])
    [original] = (row["rematch_of"] for row in public["games"] if row["rematch_of"])
    assert ("jackaroo", original) in games
    [board] = {row["variant"] for row in public["games"] if row["kind"] == "boards"}
    assert json.loads(public["games"][0]["options"])["boardId"] == board
    assert d.picked(public["minesweeper_rounds"], "outcome", "bbbv") == [("lost", None)]


def test_pseudonyms_follow_the_key(log, tmp_path):
    first, again, other = (d.made(tmp_path, log, key=key)[0] for key in (d.KEY, d.KEY, d.KEY + b"!"))

    assert first == again
    for column in ("game", "player"):
        assert {*d.picked(first["seats"], column)}.isdisjoint(d.picked(other["seats"], column))


def test_the_releases_logs_give_away_no_name_chat_id_or_running_game(tmp_path):
    lines = [line for kind in BUILT_IN for line in recorded_lines(kind, "format-1")]
    rows = [*map(json.loads, lines)]
    public, complaints = d.made(
        tmp_path / "public", d.saved(tmp_path / "log.ndjson", lines), views=True, key=d.KEY
    )

    texts = {row[key] for row in rows for key in ("stream", "actor")}
    texts |= {row["data"].get(key) for row in rows for key in ("playerId", "text", "entropy", "seedHash")}
    texts |= {f"'{row['data']['name']}'" for row in rows if row["type"] == "PlayerJoined"} | {"Harbour"}
    found = all_bytes(tmp_path / "public")
    assert [text for text in texts - {None, "", "classic"} if text.encode() in found] == []
    assert complaints == []
    assert {row["status"] for row in public["games"]} == {"finished"}
    assert 0 < len(public["games"]) < sum(row["type"] == "GameCreated" for row in rows)


def test_no_private_table_stays_beside_public_ones(log, tmp_path):
    output, lost = tmp_path / "tables", d.saved(tmp_path / "lost.ndjson", named(lost_round(), "lost"))
    d.made(output, log)

    with pytest.raises(CommandError, match="would stay beside the public tables"):
        d.made(output, lost, key=d.KEY, format="csv")
    assert d.made(output, lost, key=d.KEY)[0].keys() == {"games", "seats", "decisions", "minesweeper_rounds"}
