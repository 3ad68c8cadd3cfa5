import asyncio
import json
import subprocess

import pytest

from benchmarks.filled_log import write_log
from parlour_cli.exports import read_lines
from parlour_client import BOARDS, JACKAROO, MINESWEEPER, Client, ParlourError, Retries
from parlour_protocol.boards.game import BoardsOptions
from parlour_protocol.games import Chat, Join, Ready, Start
from parlour_protocol.jackaroo import JackarooOptions
from parlour_protocol.minesweeper import Flag, Reveal
from tests.harness import BUILT_IN
from tests.harness.cli import Player, fetch, parlour
from tests.harness.proxy import wire_to
from tests.harness.stack import PARLOUR, Stack, environment
from tests.harness.waiting import until

ENV = {"PARLOUR_SECRET": "one secret for both deployments, and long enough", "PARLOUR_RATE_LIMIT": "off"}


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """Long enough for several pages of the feed, and several batches of an import."""
    path = tmp_path_factory.mktemp("filled") / "log.ndjson"
    write_log(path, 5_000)
    return path


@pytest.fixture(scope="module")
def source(tmp_path_factory, filled):
    """A stack in which nothing happens by itself."""
    with Stack(tmp_path_factory.mktemp("source") / "data", env=ENV) as stack:
        succeed(stack, "import", filled)
        yield stack


def succeed(stack, *arguments):
    done = parlour("events", *arguments, "--data", stack.data)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def feed(stack, service, query=""):
    return fetch(f"{stack.url}/api/v1/events/{service}?{query}", token=stack.analyst_token).split(b"\n")[:-1]


async def cut_off(stack, *arguments, **faults):
    async with wire_to(stack.url, **faults) as wire:
        far = f"--url={wire.url}", f"--token={stack.admin_token}"
        return await asyncio.to_thread(parlour, "events", *arguments, *far)


async def begin_games(ada, grace):
    """Between two people and with no clock, so that the logs stand still."""
    board = (await ada.boards.create(name="=Łódź", template="quick")).board.id
    mines = await ada.games.create(MINESWEEPER)
    await ada.games.send(MINESWEEPER, mines.id, Flag(row=0, col=0), key="old")
    jackaroo_game = await ada.games.create(JACKAROO, JackarooOptions(turn_seconds=0, bot_delay_ms=0))
    await grace.games.send(JACKAROO, jackaroo_game.id, Join())
    await grace.games.send(JACKAROO, jackaroo_game.id, Chat(text='=1+1;=2,"\n\u2028🎲'))
    boards_game = await ada.games.create(BOARDS, BoardsOptions(board_id=board, turn_seconds=0, max_rounds=2))
    for who, command in ((grace, Join()), (grace, Ready()), (ada, Start())):
        await who.games.send(BOARDS, boards_game.id, command)
    return board, {MINESWEEPER: mines.id, JACKAROO: jackaroo_game.id, BOARDS: boards_game.id}


async def finish(kind, game, *players):
    while True:
        for player in players:
            snapshot = await player.games.get(kind, game)
            while snapshot.legal and not snapshot.result:
                snapshot = await player.games.send(kind, game, next_move(kind, snapshot))
            if snapshot.result:
                return snapshot.result.reason


def next_move(kind, snapshot):
    if kind is not MINESWEEPER:
        return snapshot.legal[0]
    row, col = divmod("".join(snapshot.view.cells).index("#"), snapshot.view.cols)
    return Reveal(row=row, col=col)


async def test_a_deployment_is_rebuilt_from_its_exports_though_the_import_is_cut_off(
    source, new_stack, tmp_path
):
    async with Client(source.url) as ada, Client(source.url) as grace:
        tokens = [(await each.guest()).token for each in (ada, grace)]
        board, games = await begin_games(ada, grace)
        before = [await ada.boards.get(board), *[await ada.games.get(*game) for game in games.items()]]
    files = dict(zip(BUILT_IN, (tmp_path / name for name in ("a.ndjson", "b.csv", "c.parquet")), strict=True))
    for service, path in files.items():
        succeed(source, "export", service, "-o", path)
    target = new_stack(env=ENV)

    cut = await cut_off(target, "import", files["minesweeper"], up=800_000)
    assert (cut.returncode, "can be run again" in cut.stderr) == (1, True)
    assert 0 < len(await until(lambda: feed(target, "minesweeper"))) < len(feed(source, "minesweeper"))
    async with Client(target.url, tokens[0], retries=Retries(attempts=1)) as early:
        with pytest.raises(ParlourError, match="UNAVAILABLE"):
            await early.games.create(MINESWEEPER)
    succeed(target, "import", *files.values())

    for service, path in files.items():
        again = path.with_stem("again")
        succeed(target, "export", service, "-o", again)
        assert list(read_lines(again)) == list(read_lines(path)) == feed(source, service)
    async with Client(target.url, tokens[0]) as ada, Client(target.url, tokens[1]) as grace:
        await ada.games.send(MINESWEEPER, games[MINESWEEPER], Flag(row=0, col=0), key="old")
        assert [
            await ada.boards.get(board),
            *[await ada.games.get(*game) for game in games.items()],
        ] == before
        assert (await ada.boards.create(name="Next", size=3)).board.id != board
        for kind, game in games.items():
            assert await finish(kind, game, ada, grace) != "abandoned"


@pytest.mark.parametrize("extension", ["ndjson", "parquet"])
async def test_an_export_that_is_cut_off_fails_and_can_be_resumed(source, tmp_path, extension):
    path = tmp_path / f"log.{extension}"

    cut = await cut_off(source, "export", "minesweeper", "-o", path, "--limit=4500", down=900_000)

    assert (cut.returncode, "--resume" in cut.stderr, path.exists()) == (1, True, False)
    # Too few bytes for an export that began again.
    rest = sum(map(len, feed(source, "minesweeper", "limit=4500"))) - 100_000
    done = await cut_off(source, "export", "minesweeper", "-o", path, "--limit=4500", "--resume", down=rest)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [path])
    assert list(read_lines(path)) == feed(source, "minesweeper", "limit=4500")


def test_an_export_takes_the_feeds_filters(source, tmp_path):
    path, events = tmp_path / "some.csv", [json.loads(line) for line in feed(source, "minesweeper")]
    stream, types = events[0]["stream"], ("FlagPlaced", "CellsOpened")
    until_then = events[12]["at"]
    filters = "--after=5", f"--stream={stream}", f"--until={until_then}", *(f"--type={t}" for t in types)

    said = succeed(source, "export", "minesweeper", "-o", path, *filters)

    wanted = [each for each in events[5:12] if each["type"] in types and each["at"] < until_then]
    assert [json.loads(line) for line in read_lines(path)] == wanted
    assert f"--after {wanted[-1]['position']}." in said


def test_a_refused_export_leaves_the_old_file_alone(source, tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("yesterday's")

    done = parlour("events", "export", "minesweeper", "-o", path, f"--after={2**60}", "--data", source.data)

    assert (done.returncode, "is not in this log" in done.stderr) == (1, True)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("yesterday's", [path])


def test_an_export_in_parts_is_imported_in_order(source, filled, tmp_path):
    lines, parts = list(read_lines(filled)), [tmp_path / "late.ndjson", tmp_path / "early.ndjson"]
    for part, some in zip(parts, (lines[100:], lines[:100]), strict=True):
        part.write_bytes(b"\n".join(some))

    assert (
        succeed(source, "import", *parts)
        == f"minesweeper: imported 0 events; {len(lines):,} were there already.\n"
    )


SPOILED = {
    "has a gap: version 7 comes where 6 is due": lambda lines: lines[:5] + lines[6:],
    "event 4001: it is not a line of the event feed": lambda lines: [*lines[:4000], lines[4000][:-9]],
    "GameCreated is malformed": lambda lines: [lines[0].replace(b'"seed"', b'"weed"'), *lines[1:]],
    "ends in the middle of a command": lambda lines: lines[:1],
    "position 1 comes after": lambda lines: lines + lines,
    "position 1 does not fit this log": lambda lines: [lines[0].replace(b'"p_', b'"q_'), *lines[1:]],
    "does not follow its stream's last version": lambda lines: [
        json.dumps(json.loads(lines[-1]) | {"position": 2**52, "stream": "unknown"}).encode()
    ],
}


@pytest.mark.parametrize("cause", SPOILED)
def test_a_bad_import_is_refused_by_name_and_stores_nothing(source, filled, tmp_path, cause):
    path, before = tmp_path / "bad.ndjson", feed(source, "minesweeper")
    path.write_bytes(b"\n".join(SPOILED[cause](list(read_lines(filled)))))

    done = parlour("events", "import", path, "--data", source.data)

    assert done.returncode == 1
    assert cause in done.stderr
    assert feed(source, "minesweeper") == before
    assert Player(source.url).game["version"]


def test_tail_prints_what_happens_from_now_on(source):
    command = [
        *PARLOUR,
        "events",
        "tail",
        "minesweeper",
        "--type=GameCreated",
        "--limit=1",
        "--data",
        source.data,
    ]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as tail:
        try:
            assert tail.stderr.readline().startswith(b"Following")
            game = Player(source.url).game
            printed, _ = tail.communicate(timeout=30)
        finally:
            tail.kill()

    assert (tail.returncode, json.loads(printed)["stream"]) == (0, game["id"])


async def test_rebuilt_projections_count_each_game_once(source, filled):
    winner = next(json.loads(line)["actor"] for line in read_lines(filled) if b'"FieldCleared"' in line)

    done = parlour("projections", "rebuild", "--data", source.data)

    assert (done.returncode, done.stdout.count("Rebuilt")) == (0, len(BUILT_IN))
    async with Client(source.url, source.analyst_token) as client:

        async def wins():
            return (await client.stats.record(winner)).games["minesweeper"].won

        assert (await client.projections.status("minesweeper")).rebuilding is None
        assert await until(wins) == 1
