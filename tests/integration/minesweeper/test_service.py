"""The service on real Postgres and NATS, with no gateway in front."""

import asyncio
import json
import subprocess

import msgspec
import nats.errors
import pytest

from parlour_migrations import upgrade
from parlour_minesweeper import classic
from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Refusal
from parlour_protocol.wire import timestamp
from tests.harness.replicas import Replicas, new_key
from tests.harness.stack import PARLOUR, environment
from tests.harness.waiting import until


@pytest.fixture(scope="module")
def database_url(servers):
    url = servers.new_database()
    upgrade(url, "minesweeper")
    return url


@pytest.fixture
async def replicas(servers, database_url):
    async with Replicas("minesweeper", database_url, servers.nats_url) as started:
        yield started


@pytest.fixture
async def service(replicas):
    return await replicas.start(classic.RULES, classic.extend)


async def test_a_game_is_played_and_read_back_by_another_replica(replicas, service):
    created = await service.create("ann", level="expert")
    played = await service.act(created["id"], "ann", "REVEAL", row=3, col=4)
    other = await replicas.start(classic.RULES, snapshot_every=1)
    assert played["view"]["cells"][3][4] == "0"
    assert await other.read(created["id"], "ann") == played
    assert await other.read(created["id"], "ann", created["version"]) == created


@pytest.mark.parametrize("reveal_on_end", [False, True])
async def test_an_old_rounds_secrets_are_listed_only_with_reveal_on_end(service, reveal_on_end):
    game = (await service.create("ann", firstClick="any", revealOnEnd=reveal_on_end))["id"]
    await service.act(game, "ann", "RESTART")
    events = (await service.json(rpc.ReadEvents(game, "ann", 0, 100)))["events"]
    assert ["mines" in e["data"] for e in events if e["type"] == "MinesLaid"] == [reveal_on_end, False]
    assert ["seed" in e["data"] for e in events if "seedHash" in e["data"]] == [reveal_on_end, False]


async def test_a_watcher_catches_up_command_by_command(service):
    created = await service.create("ann")
    game = created["id"]
    moves = [await service.act(game, "ann", "FLAG", row=0, col=col) for col in range(3)]
    watched = msgspec.msgpack.decode(await service.ask(rpc.Watch(game, "ann", "g")), type=rpc.Update)
    missed = await service.ask(rpc.CatchUp(game, "ann", created["version"]))
    updates = [*msgspec.msgpack.decode(missed, type=list[rpc.Update]), watched]
    assert [json.loads(update.players["ann"].snapshot) for update in updates] == [*moves, moves[-1]]
    versions = await service.ask(rpc.ReadVersions([game, "unknown"]))
    assert msgspec.msgpack.decode(versions) == {game: [moves[-1]["version"], watched.at]}
    assert timestamp(watched.at) == moves[-1]["lastActivityAt"]


async def test_a_players_games_are_listed_newest_first_in_pages(service):
    games = [(await service.create("lister"))["id"] for _ in range(3)]
    first = await service.json(rpc.ListGames("lister", "playing", None, 2))
    rest = await service.json(rpc.ListGames("lister", None, int(first["nextCursor"]), 2))
    assert [game["id"] for game in first["games"] + rest["games"]] == games[::-1]
    assert rest["nextCursor"] is None
    assert (await service.json(rpc.ListGames(None, None, None, 9)))["games"] == []


async def test_two_classic_news_at_once_both_succeed(replicas, service):
    other = await replicas.start(classic.RULES, classic.extend)
    answers = await asyncio.gather(
        *(each.json(rpc.Call("classic.new", "twice", key=new_key())) for each in (service, other))
    )
    assert answers == [{"status": "PLAYING", "updates": []}] * 2
    assert (await replicas.types("twice")).count("GameCreated") == 1


async def test_a_repeated_classic_click_gets_its_first_answer(service):
    click = rpc.Call("classic.click", "session", b'{"row":1,"col":2}', key=new_key())
    with pytest.raises(Refusal, match="GAME_NOT_FOUND"):
        await service.ask(click)
    await service.ask(rpc.Call("classic.new", "session", key=new_key()))
    answer = await service.json(click)
    assert (1, 2) in [(update["r"], update["c"]) for update in answer["updates"]]
    assert await service.json(click) == answer


@pytest.fixture
def process(servers, database_url):
    env = environment({**servers.env, "PARLOUR_DATABASE_URL": database_url})
    with subprocess.Popen([*PARLOUR, "serve", "minesweeper"], env=env, stderr=subprocess.PIPE) as started:
        yield started
        started.kill()


async def test_the_process_answers_beats_and_stops_cleanly(replicas, process):
    async def is_ready():
        try:
            beat = await replicas.nats.client.request(subjects.heartbeats("minesweeper"), b"gateway")
        except nats.errors.Error:
            return False
        return msgspec.msgpack.decode(beat.data, type=rpc.Heartbeat).ready

    await until(is_ready, timeout=60)
    process.terminate()
    _, log = await asyncio.to_thread(process.communicate, timeout=30)
    assert process.returncode == 0
    assert {json.loads(line)["level"] for line in log.splitlines()} <= {"info", "warning"}
    assert json.loads(log.splitlines()[-1])["event"] == "stopped"
