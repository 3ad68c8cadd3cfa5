"""`parlour replay` and `parlour verify`, on files and against a real stack."""

import asyncio
import io
import json

import pytest
from rich.console import Console

from parlour_client import Client
from parlour_replay import ReplayError, history, replay, served
from parlour_replay.drawing import draw
from tests.harness import BUILT_IN, ROOT, plays
from tests.harness.api import game_path
from tests.harness.cli import parlour
from tests.harness.logs import recorded_lines, recorded_stream, written

HOSTILE = "[/]\x1b[2J:bug:"


def drawn(view):
    console = Console(file=io.StringIO(), width=200)
    console.print(draw(view))
    return console.file.getvalue()


def saved(folder, lines):
    (folder / "log.ndjson").write_bytes(b"".join(line + b"\n" for line in lines))
    return folder / "log.ndjson"


@pytest.fixture
def run(stack):
    return lambda *words: asyncio.to_thread(parlour, *words, "--url", stack.url)


async def played(kind, ada, grace):
    if kind == "boards":
        return await plays.boards(ada, grace, await plays.board(ada), rounds=4)
    return await getattr(plays, kind)(ada, grace)


@pytest.mark.parametrize("kind", BUILT_IN)
async def test_a_real_game_replays_as_the_gateway_gives_it(kind, player, stranger, analyst, run, tmp_path):
    game, players = await played(kind, player, stranger)
    lines = written(await analyst.feed(kind, stream=game["id"]))
    for version in range(1, game["version"] + 1):
        past = replay(lines, kind, game["id"], version)
        for seat, viewer in [(None, analyst), *enumerate(players)]:
            assert (
                past.render(seat).json.decode() == (await viewer.get(game_path(game), version=version)).text
            )

    at = game["version"] // 2
    live = (await stranger.get(game_path(game), version=at)).text + "\n"
    asking = ("replay", kind, game["id"], "--at", at, "--json")
    assert (await run(*asking, "--seat", 1, "--file", saved(tmp_path, lines))).stdout == live
    assert (await run(*asking, "--seat", 1, "--token", analyst.token)).stdout == live
    assert (await run(*asking, "--token", stranger.token)).stdout == live

    verified = await run("verify", kind, game["id"], "--token", stranger.token)
    assert (verified.returncode, verified.stderr) == (0, "")
    assert f"versions 1 to {game['version']};" in verified.stdout
    assert game["fairness"]["seedHash"] in verified.stdout


async def test_a_secret_seed_is_neither_verified_nor_shown(player, stranger, analyst, run):
    game = await player.create("jackaroo", turnSeconds=0)
    await stranger.act(game, {"type": "JOIN"})
    refused = await run("verify", "jackaroo", game["id"].lower(), "--token", player.token)
    assert refused.returncode == 3
    assert refused.stdout.startswith(f"NOT CHECKED jackaroo {game['id']}: the seed of versions 1 to")
    async with Client(player.url, player.token) as own, Client(player.url, analyst.token) as all_seeing:
        assert (await served.verify(all_seeing, "jackaroo", game["id"])).verified
        with pytest.raises(ReplayError, match="Seat 1's view is secret"):
            await served.render(own, "jackaroo", game["id"], seat=1)
        await player.act(game, plays.RESIGN)
        theirs = await served.render(own, "jackaroo", game["id"], seat=1)
    assert json.loads(theirs.json) == await stranger.read(game)


@pytest.mark.parametrize("reveals", [True, False])
async def test_a_player_checks_only_the_rounds_whose_seeds_are_public(player, reveals):
    ended = await plays.sweep([player], await player.create("minesweeper", mines=3, revealOnEnd=reveals))
    await player.act(ended, {"type": "RESTART"})
    async with Client(player.url, player.token) as client:
        verdict = await served.verify(client, "minesweeper", ended["id"])
    assert (verdict.verified, verdict.flaw, verdict.checked) == (False, None, ended["version"] * reveals)
    assert "revealOnEnd" in verdict.unchecked


async def test_a_boards_definition_replays_for_anyone(player, analyst):
    board = await plays.board(player)
    first = (await player.get(f"/api/v1/boards/{board}", version=1)).text
    assert first != (await player.get(f"/api/v1/boards/{board}")).text
    for token in (analyst.token, None):
        async with Client(player.url, token) as client:
            assert (await served.render(client, "boards", f"board-{board}", at=1)).json.decode() == first
            assert (await served.verify(client, "boards", f"board-{board}")).verified == bool(token)


@pytest.mark.parametrize("kind", BUILT_IN)
async def test_users_text_is_drawn_as_text(kind, visitor):
    player = await visitor.guest(name="[/]:bug:\u202e")
    options = {"boardId": await plays.board(player, HOSTILE)} if kind == "boards" else {}
    game = await player.create(kind, **options)
    async with Client(player.url, player.token) as client:
        picture = drawn(await served.render(client, kind, game["id"]))
    assert "[/]:bug:" in picture
    assert not {"\x1b", "\u202e"} & set(picture)
    assert (r"[/]\x1b[2J:bug:" in picture) == (kind == "boards")


@pytest.mark.parametrize(
    ("kind", "index", "wanted"),
    [
        ("minesweeper", 1, ["Hint at ?", "Won by Ada and Grace (cleared)", "flags 1"]),
        ("jackaroo", 0, ["R0", "▒▒", "♥", "(home)"]),
        ("jackaroo", 1, ["G3", "Ruleset classic", "(bot)"]),
        ("boards", 0, ["Harbour", "Decks: chance"]),
        ("boards", 1, ["leads with 10", "Ada offers Grace", "For sale", "●1"]),
    ],
)
def test_a_game_is_drawn_from_its_lobby_to_its_end(kind, index, wanted):
    rows = recorded_stream(kind, index)
    steps = list(history(written(rows), kind, rows[0]["stream"]))
    seat = None if rows[0]["type"] == "BoardCreated" else 0
    pictures = "".join(drawn(step.render(seat)) for step in [*steps[:16], steps[-1]])
    assert [words for words in wanted if words not in pictures] == []


def test_verify_names_the_bad_event_of_a_file_and_goes_on_to_the_other_streams(tmp_path):
    others, rows = recorded_lines("minesweeper"), recorded_stream("boards", 1)
    assert parlour("verify", "--file", saved(tmp_path, written(rows) + others)).returncode == 0
    roll = next(row for row in rows if row["type"] == "DiceRolled")
    die, roll["data"]["dice"][1] = roll["data"]["dice"][1], 9

    failed = parlour("verify", "--file", saved(tmp_path, written(rows) + others))

    assert failed.returncode == 1
    assert failed.stdout.splitlines() == [
        f"FAILED boards {roll['stream']} at version {roll['version']} (DiceRolled, position "
        f"{roll['position']}): data.dice[1] is 9, but the seed and the play so far give {die}.",
        f"Streams: 2 verified ({len(others)} events), 1 failed, 0 not checked.",
    ]


@pytest.mark.parametrize(
    ("lines", "status", "said"), [([], 3, "has no events"), ([b'{"service": "boa'], 1, "Line 1 is not")]
)
def test_a_file_with_no_events_is_not_verified(tmp_path, lines, status, said):
    answer = parlour("verify", "--file", saved(tmp_path, lines))
    assert answer.returncode == status
    assert said in answer.stdout + answer.stderr


@pytest.mark.parametrize(
    ("asked", "seat", "said"),
    [
        ({"kind": "chess"}, None, "No game called 'chess' is installed"),
        ({"id": "ZZZZZZ"}, None, "no events of jackaroo ZZZZZZ"),
        ({"at": 10**6}, None, "has only reached version"),
        ({"at": 0}, None, "count from 1"),
        ({}, 2, "no seat 2"),
    ],
)
def test_asking_for_what_is_not_there_names_the_cause(asked, seat, said):
    rows = recorded_stream("jackaroo")
    with pytest.raises(ReplayError, match=said):
        replay(written(rows), **{"kind": "jackaroo", "id": rows[0]["stream"]} | asked).render(seat)


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/how-to/replay.md").read_text()
    (tmp_path / "jackaroo.ndjson").write_bytes(b"\n".join(recorded_lines("jackaroo")))
    monkeypatch.chdir(tmp_path)
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["True", "True"]
