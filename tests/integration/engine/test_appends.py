import asyncio
import gc
import json

import pytest

from parlour_engine.runtime.store.appender import AppendRequest
from parlour_engine.runtime.store.database import StatementFailed
from parlour_process.clock import local_ms
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from tests.harness.games.race import begin
from tests.harness.replicas import new_key, outcomes, player
from tests.harness.waiting import until


async def create_at_once(replica, names):
    """Past NATS, so that all are waiting in the same turn of the loop."""
    create, expires = replica.handlers["Create"], local_ms() + 20_000
    calls = [create(rpc.Create(player(name), new_key(), b"{}"), expires) for name in names]
    return await asyncio.gather(*calls, return_exceptions=True)


async def test_waiting_commands_share_one_transaction(replicas, one):
    games = [json.loads(made.body)["id"] for made in await create_at_once(one, ["ann"] * 40)]
    counts = "SELECT count(*), count(DISTINCT xmin::text) FROM events WHERE stream = ANY($1)"
    assert tuple(await replicas.database.fetchrow(counts, games)) == (80, 1)


async def test_one_bad_command_does_not_fail_its_batch(replicas, one):
    made = await create_at_once(one, ["ann"] * 5 + ["nul\0"] + ["bob"] * 5)
    assert isinstance(made.pop(5), StatementFailed)
    for each in made:
        assert await replicas.types(json.loads(each.body)["id"]) == ["GameCreated", "PlayerJoined"]


async def test_commands_racing_on_two_replicas_all_land_with_no_gap(replicas, one, other):
    game = await begin(one)
    said = await asyncio.gather(
        *((one, other)[n % 2].act(game, "ann", "CHAT", text=str(n)) for n in range(50))
    )
    assert sorted(snapshot["version"] for snapshot in said) == list(range(6, 56))
    assert [row["version"] for row in await replicas.log(game)] == list(range(1, 56))


@pytest.mark.parametrize(("expected", "code"), [(None, Code.NOT_YOUR_TURN), (5, Code.VERSION_CONFLICT)])
async def test_one_turn_is_taken_once(replicas, one, other, expected, code):
    game = await begin(one)
    await other.read(game, "ann")
    answers = await outcomes(each.act(game, "ann", "ADD", expected=expected) for each in (one, other) * 3)
    assert answers.count(code) == 5
    assert (await replicas.types(game)).count("Added") == 1


async def test_a_command_that_expires_waiting_for_the_lock_stores_nothing(replicas, one):
    game = await begin(one)
    blocked = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    async with replicas.database.transaction():
        await replicas.database.execute("SELECT pg_advisory_xact_lock(hashtext('append minesweeper'))")
        expires = local_ms() + 1_500
        move = rpc.Act(game, player("ann"), new_key(), b'{"type":"ADD"}')
        late = asyncio.create_task(one.handlers["Act"](move, expires))
        await until(lambda: replicas.database.fetchval(blocked))
        await until(lambda: local_ms() > expires + 200)
    with pytest.raises(Refusal, match="UNAVAILABLE"):
        await late
    assert "Added" not in await replicas.types(game)


async def test_a_request_that_arrives_expired_stores_nothing(replicas, one):
    game = await begin(one)
    with pytest.raises(Refusal, match="UNAVAILABLE"):
        await one.ask(rpc.Act(game, player("ann"), new_key(), b'{"type":"ADD"}'), within_ms=-1_000)
    assert "Added" not in await replicas.types(game)


async def test_a_matching_version_with_another_history_is_stale(replicas, one):
    game = await begin(one)
    last = (await replicas.log(game))[-1]
    check = one.replica.appender.submit
    assert await check(AppendRequest(game, last["version"], last["command_id"])) is None
    assert (await check(AppendRequest(game, last["version"], "undone."))).why == "stale"


async def test_a_crowd_matching_on_two_replicas_fills_every_game(one, other):
    seated = await asyncio.gather(*((one, other)[n % 2].create(f"p{n}", match=True) for n in range(20)))
    games = {snapshot["id"] for snapshot in seated}
    assert len(games) == 10
    assert {(snapshot["id"], snapshot["seat"]) for snapshot in seated} == {
        (g, s) for g in games for s in (0, 1)
    }


async def test_a_command_leaves_no_cycles_to_collect(one):
    game, commands = await begin(one), 200
    gc.collect()
    collected = sum(generation["collected"] for generation in gc.get_stats())
    for _ in range(commands):
        chat = rpc.Act(game, player("ann"), new_key(), b'{"type":"CHAT","text":"hello"}')
        await one.handlers["Act"](chat, local_ms() + 20_000)
    gc.collect()
    # The replica's background work may leave a few. One cycle in a command's path holds a dozen objects.
    assert sum(generation["collected"] for generation in gc.get_stats()) - collected < 3 * commands
