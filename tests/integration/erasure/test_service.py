"""One game's service erasing a player, with the test in the place of the players service."""

import asyncio
import json
import secrets

import asyncpg
import msgspec
import pytest
from sqlalchemy import text

from parlour_boards.repository import BoardRepository
from parlour_engine import plugins
from parlour_engine.core.personal import ERASED, overwrite
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.wiring import wire
from parlour_migrations import upgrade
from parlour_process.nats_connection import NatsConnection
from parlour_protocol import rpc
from parlour_protocol.erasure import ERASE_PLAYER, Step
from parlour_protocol.errors import Refusal
from parlour_replay import verify
from tests.harness.games.race import Race
from tests.harness.logs import recorded_lines
from tests.harness.nats import connected, relayed
from tests.harness.replicas import Replicas, postgres_has_settled
from tests.harness.waiting import until

WORDS = 'my "own" words \\ é'


@pytest.fixture(scope="module")
def database_url(servers):
    return servers.new_database()


@pytest.fixture
async def replicas(servers, database_url):
    """A log and a JetStream stream of its own, for a game that declares no text."""
    schema = f"race_{secrets.token_hex(4)}"
    await asyncio.to_thread(upgrade, database_url, schema)
    async with Replicas(schema, database_url, servers.nats_url) as started:
        await postgres_has_settled(started)
        yield started


@pytest.fixture
async def one(replicas):
    return await replicas.start(Race(), snapshot_every=4)


@pytest.fixture
async def idle(replicas):
    """It runs no job, and hears nothing of an erasure, as if it were frozen or cut off meanwhile."""
    return await replicas.start(Race(), jobs=False, snapshot_every=4)


async def advance(replica, player):
    return Step(await replica.ask(rpc.Call(ERASE_PLAYER, "", params={"player": player})))


async def erase(replicas, replica, player="zelda"):
    async def is_done():
        if (step := await advance(replica, player)) is Step.OVERWRITE:
            await replicas.database.execute("SELECT erase_marked_text($1)", player)
        return step is Step.DONE

    await until(is_done, timeout=60)


async def marked(replica):
    async def is_marked():
        return await advance(replica, "zelda") is Step.OVERWRITE

    await until(is_marked)


async def chatted(replica, **options):
    """Zelda's name is on her token alone: ids stay."""
    game = (await replica.create("zelda", **options))["id"]
    await replica.act(game, "bob", "JOIN")
    await replica.act(game, "bob", "CHAT", text="hello")
    await replica.act(game, "zelda", "ADD")
    await replica.act(game, "zelda", "CHAT", text=WORDS)
    return game


async def assert_nothing_stored(replicas):
    for table in ("events", "streams", "snapshots"):
        stored = str([tuple(row) for row in await replicas.database.fetch(f"SELECT * FROM {table}")])
        assert "Zelda" not in stored, table
        assert "words" not in stored, table


async def feed(replica):
    page = msgspec.msgpack.decode(await replica.ask(rpc.ReadFeed(0, 1000)), type=rpc.FeedPage)
    return page.lines


def names(snapshot):
    return [seat["name"] for seat in snapshot["seats"]]


async def test_no_cache_shows_the_text_or_writes_it_back(replicas, one, idle):
    read, moved, overtaken = games = [await chatted(idle) for _ in range(3)]
    before = await replicas.log(read)

    await erase(replicas, one)

    assert names(await idle.read(read, "bob")) == [ERASED, "Bob"]
    assert names(await idle.act(moved, "bob", "ADD")) == [ERASED, "Bob"]
    await one.act(overtaken, "bob", "ADD")
    assert names(await idle.read(overtaken, "bob")) == [ERASED, "Bob"]
    for _ in range(4):
        await idle.act(moved, "bob", "CHAT", text="again")
    await until(lambda: replicas.database.fetchval("SELECT count(*) FROM snapshots WHERE version > 8"))
    await assert_nothing_stored(replicas)

    after = await replicas.log(read)
    assert [{**row, "data": None} for row in after] == [{**row, "data": None} for row in before]
    changed = [json.loads(new["data"]) for old, new in zip(before, after, strict=True) if old != new]
    assert [(data["name"], data.get("text")) for data in changed] == [(ERASED, None), (ERASED, ERASED)]
    listed = await one.json(rpc.ListGames("bob", None, None, 10))
    assert [names(game) for game in listed["games"]] == [[ERASED, "Bob"]] * len(games)


async def test_an_old_state_is_no_checkpoint_whether_saved_during_the_overwrite_or_after(replicas, idle):
    game, history = await chatted(idle), idle.replica.repositories[0].history
    old_state = await history.load(game)
    await marked(idle)
    waiting = "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"

    async with replicas.database.transaction():
        await replicas.database.execute("SELECT erase_marked_text('zelda')")
        saving = asyncio.create_task(history.save_checkpoint(game, old_state))
        await until(lambda: replicas.database.fetchval(waiting))
    await saving
    await history.save_checkpoint(game, old_state)

    assert await replicas.database.fetchval("SELECT count(*) FROM snapshots") == 0


async def test_a_command_in_flight_does_not_bring_the_name_back(replicas, one, idle):
    ended, waiting = await chatted(idle, goal=1), (await idle.create("bob"))["id"]
    await erase(replicas, one)

    for late in (
        idle.create("zelda"),
        idle.act(waiting, "zelda", "JOIN"),
        idle.act(ended, "zelda", "CHAT", text=WORDS),
    ):
        with pytest.raises(Refusal, match="has been erased"):
            await late
    await assert_nothing_stored(replicas)


async def test_a_rematch_that_is_decided_on_an_old_state_carries_no_name_over(replicas, one, idle):
    ended = await chatted(idle, goal=1)
    await erase(replicas, one)

    rematch = await idle.read((await idle.act(ended, "bob", "REMATCH"))["next"], "bob")

    assert rematch["lobby"]["held"] == [{"seat": 0, "name": ERASED}]
    await assert_nothing_stored(replicas)


async def test_messages_are_erased_and_the_relay_goes_on_without_a_refill(servers, replicas, one):
    game = await chatted(one)
    log = await replicas.log(game)
    first = await relayed(servers.nats_url, replicas.schema, log[-1]["position"])

    # A relay that starts while the last message is out of date, and one that starts once it is erased.
    await marked(one)
    await replicas.database.execute("SELECT erase_marked_text('zelda')")
    assert (await one.relay._resume()).position == log[-1]["position"]
    await erase(replicas, one)
    await replicas.stop_replicas()
    await (await replicas.start(Race())).act(game, "bob", "ADD")

    async def has_gone_on():
        async with connected(servers.nats_url) as client:
            info = await client.jetstream().stream_info(f"PARLOUR_{replicas.schema.upper()}")
        return info.state.last_seq > len(log) and info

    assert (await until(has_gone_on)).config.description is None
    messages = await relayed(servers.nats_url, replicas.schema, log[-1]["position"] + 1)
    kept = [message.data for message in first if b"Zelda" not in message.data]
    assert len(kept) == len(first) - 2
    assert [message.data for message in messages[:-1]] == kept
    assert messages[-1].metadata.sequence.stream == len(log) + 1


async def test_an_earlier_export_neither_conflicts_nor_brings_the_text_back(replicas, one):
    game = await chatted(one)
    await one.act(game, "bob", "CHAT", text="bye")
    export = await feed(one)
    await erase(replicas, one)
    erased = await feed(one)

    assert await one.ask(rpc.ImportLines(export, 1, 0)) == b"0"
    assert await feed(one) == erased

    # As where the log was restored from before the game, and the player erased again.
    await replicas.database.execute("TRUNCATE events, streams, snapshots, erased_events")
    assert int(await one.ask(rpc.ImportLines(export, 1, 0))) == export.count(b"\n")
    await one.ask(rpc.FinishImport())
    assert await feed(one) == erased
    await assert_nothing_stored(replicas)


async def test_a_released_log_of_boards_imports_in_pieces_without_an_erased_owners_text(servers):
    lines = recorded_lines("boards", "format-1")
    rows = [json.loads(line) for line in lines]
    copies = [row for row in rows if row["type"] == "BoardCopied"]
    copy = next(row for row in copies if row["data"]["layout"]["board"]["owner_id"])
    board = copy["data"]["layout"]["board"]
    await asyncio.to_thread(upgrade, url := servers.new_database(), "boards")
    settings = ServiceSettings(database_url=url, nats_url=servers.nats_url)
    nats = NatsConnection(servers.nats_url, "boards")
    process = wire(plugins.load("boards"), settings, nats, lambda service: BoardRepository(service.replica))
    # The second piece has the drawn cards, and not the event that says whose board it is.
    cut = next(n for n, row in enumerate(rows, 1) if row["last"] and row["position"] >= copy["position"])
    try:
        bar = text("INSERT INTO erased_authors VALUES (:owner, :owner)")
        await process.replica.database.run(bar, {"owner": board["owner_id"]})
        for piece in (lines[:cut], lines[cut:]):
            await process.rpc_server.handlers["ImportLines"](rpc.ImportLines(b"\n".join(piece), 1, 0), 0)
        stored = await process.replica.feed.lines_of(copy["stream"], 0, len(rows))
    finally:
        await process.replica.database.close()

    drawn = {row["data"]["text"] for row in map(json.loads, stored) if row["type"] == "CardDrawn"}
    assert drawn == {ERASED}
    assert board["name"] not in "".join(stored)
    assert verify(stored, "boards", copy["stream"]).verified


async def test_a_game_that_cannot_be_read_loses_the_text_too(replicas, one):
    game = await chatted(one)
    await replicas.database.execute("UPDATE events SET type = 'Unknown' WHERE type = 'Added'")
    await erase(replicas, one)
    await assert_nothing_stored(replicas)
    assert "hello" in str([row["data"] for row in await replicas.log(game)])


async def test_it_waits_while_a_released_replica_is_connected(database_url, replicas, one):
    await chatted(one)
    settings = {"application_name": f"parlour-{replicas.schema}"}
    released = await asyncpg.connect(database_url, server_settings=settings)
    try:
        with pytest.raises(Refusal, match="every replica of this service is upgraded"):
            await advance(one, "zelda")
    finally:
        await released.close()
    assert not await replicas.database.fetch("SELECT FROM erased_events")


async def test_the_function_overwrites_marked_strings_and_can_do_nothing_else(replicas, idle):
    game = await chatted(idle)
    data = r'{"a": "x\\", "b":["\"", 7, "", {"k\u00e9": "é"}],  "c": 1.50}'
    marks = {2: 0, 4: 3, 6: 1, 7: 0, 99: 0}
    await replicas.database.execute("UPDATE events SET data = $1 WHERE version = 1", data)
    mark = "INSERT INTO erased_events SELECT position, 'zelda', $1 FROM events WHERE version = 1"
    await replicas.database.execute(mark, json.dumps(marks))

    assert await replicas.database.fetchval("SELECT erase_marked_text('bob')") == 0
    assert await replicas.database.fetchval("SELECT erase_marked_text('zelda')") == 1

    expected = '{"a": "[erased]", "b":["[erased 3]", 7, "", {"[erased 1]": "[erased]"}],  "c": 1.50}'
    assert (await replicas.log(game))[0]["data"] == overwrite(data, marks) == expected
    await replicas.database.execute("""UPDATE erased_events SET marks = '{"2": "]\\", \\"x"}'""")
    with pytest.raises(asyncpg.InvalidTextRepresentationError):
        await replicas.database.execute("SELECT erase_marked_text('zelda')")
