"""Webhooks, from replicas in this process to a receiver in it."""

import asyncio
import json
from collections import Counter

import msgspec
import pytest
from aiohttp import web
from prometheus_client import REGISTRY

from parlour_protocol import rpc, subjects
from parlour_protocol.errors import Code, Refusal
from tests.harness.games.race import Race, begin
from tests.harness.waiting import until
from tests.harness.webhooks import SECRET, Receiver
from tests.integration.results.reading import page, results

QUICK = {"webhook_first_retry_seconds": 0.05, "webhook_longest_retry_seconds": 0.2}


@pytest.fixture
async def receiver():
    async with Receiver().listening() as listening:
        yield listening


@pytest.fixture
def start(replicas, receiver):
    async def start(**settings):
        replica = await replicas.start(
            Race(), webhook_url=receiver.url, webhook_secret=SECRET, **QUICK | settings
        )
        await until(lambda: replicas.database.fetchval("SELECT count(*) = 2 FROM followers"))
        return replica

    return start


async def drained(replicas):
    done = """SELECT NOT EXISTS (SELECT FROM webhooks)
        AND (SELECT min(position) FROM followers) = (SELECT max(position) FROM events)"""
    await until(lambda: replicas.database.fetchval(done), timeout=45)


def metric(name, **labels):
    return REGISTRY.get_sample_value(f"parlour_{name}", labels) or 0


async def test_delivery_begins_when_the_url_is_set_and_a_turn_is_announced_once(replicas, receiver, start):
    earlier = await begin(await replicas.start(Race()), moves=1, goal=1)
    one, other = await start(), await start()

    async def connect(who, gateway, present=True):
        await one.ask(rpc.Watch(game, who, gateway, present))

    game = await begin(one, goal=4, turnSeconds=3600)
    await other.act(game, "bob", "CHAT", text="your turn")
    await drained(replicas)
    # Ann looks in and goes away again, in the turn that she has been told of.
    await connect("ann", "a")
    await connect("ann", "a", present=False)
    await connect("bob", "a")
    await one.act(game, "ann", "ADD")
    # Bob moves to another gateway with no break, and later goes.
    await connect("bob", "b")
    await connect("bob", "a", present=False)
    await drained(replicas)
    assert [turn["playerId"] for turn in receiver.got("turn.waiting", game)] == ["ann"]
    await connect("bob", "b", present=False)
    await one.act(game, "bob", "ADD")
    last = await one.act(game, "ann", "ADD", amount=2)
    await drained(replicas)

    turns = receiver.got("turn.waiting", game)
    assert [(turn["seat"], turn["playerId"]) for turn in turns] == [(0, "ann"), (1, "bob"), (0, "ann")]
    assert turns[0]["deadline"] == (await one.read(game, "ann", turns[0]["version"]))["deadline"]
    [finished] = [it for it in receiver.accepted if it.type == "game.finished"]
    assert (finished.data["id"], finished.timestamp) == (game, last["lastActivityAt"])
    assert earlier not in [it.data["id"] for it in receiver.attempts]
    assert await replicas.database.fetchval("SELECT count(*) FROM announced_turns") == 0


async def test_a_message_that_is_refused_redirected_or_left_waiting_holds_up_no_other(
    replicas, receiver, start
):
    one, goals = await start(webhook_timeout_seconds=600), {}
    given_up, refusals = metric("webhooks_given_up_total"), metric("webhook_failures_total", cause="refused")

    async def answer(delivery):
        match delivery.type == "game.finished" and goals.get(delivery.data["id"]):
            case "refused":
                return web.Response(status=400)
            case "redirected":
                return web.Response(status=307, headers={"Location": "/elsewhere"})
            case "left waiting":
                await asyncio.Event().wait()
        return web.Response()

    def attempts():
        return Counter(goals.get(it.data["id"]) for it in receiver.attempts if it.type == "game.finished")

    receiver.answer = answer
    for fate in ("refused", "redirected", "left waiting"):
        goals[game := await begin(one, goal=1)] = fate
        await one.act(game, "ann", "ADD")
    await until(lambda: min(attempts()["refused"], attempts()["redirected"]) >= 3)
    await receiver.finished(await begin(one, moves=1, goal=1))
    assert (attempts()["left waiting"], receiver.other_paths) == (1, [])
    assert len({it.id for it in receiver.attempts if it.type == "game.finished"}) == 4
    assert metric("webhook_failures_total", cause="refused") >= refusals + 4

    await replicas.database.execute("UPDATE webhooks SET at = at - 3600 * 1000")
    await until(lambda: metric("webhook_lag_seconds") >= 3600)
    await until(lambda: replicas.database.fetchval("SELECT count(*) = 3 FROM webhooks"))
    await replicas.database.execute("UPDATE webhooks SET at = at - 72 * 3600 * 1000")
    await until(lambda: metric("webhooks_given_up_total") == given_up + 3)
    await drained(replicas)


async def test_a_backends_user_waits_for_the_players_service_and_a_guest_does_not(replicas, receiver, start):
    one, asked = await start(), []
    theirs = (await one.create("x_1", goal=1))["id"]
    await one.act(theirs, "x_2", "JOIN")
    await one.act(theirs, "x_1", "ADD")
    failures = metric("webhook_failures_total", cause="players")
    await receiver.finished(await begin(one, moves=1, goal=1))
    await until(lambda: metric("webhook_failures_total", cause="players") > failures)
    assert theirs not in [it.data["id"] for it in receiver.attempts]

    async def describe(payload, message):
        requests = rpc.read_requests(payload)
        asked.extend(player for request in requests for player in request.operation.params["ids"])
        body = json.dumps({"players": [{"playerId": "x_1", "externalId": "ann@studio"}]}).encode()
        reply = msgspec.msgpack.encode([rpc.Reply(request.id, body) for request in requests])
        await replicas.nats.send(subjects.answers(message.reply), reply)

    await replicas.nats.subscribe(subjects.requests(subjects.PLAYER_LOOKUP), describe)
    await begin(one, moves=1, goal=1)
    await drained(replicas)
    assert [seat["externalId"] for seat in (await receiver.finished(theirs))["seats"]] == ["ann@studio", None]
    assert [turn["externalId"] for turn in receiver.got("turn.waiting", theirs)] == ["ann@studio"]
    assert set(asked) == {"x_1", "x_2"}


async def test_after_a_restore_a_lost_position_is_refused_and_ids_are_neither_changed_nor_reused(
    replicas, receiver, start
):
    tables = ("events", "streams", "results", "followers", "webhooks", "announced_turns")
    one = await start()
    kept, game = await begin(one, moves=1, goal=1), await begin(one, moves=1, goal=3)
    await drained(replicas)
    await replicas.database.execute("".join(f"CREATE TEMP TABLE old_{it} AS TABLE {it};" for it in tables))
    # As if the backup had been taken before anything was sent.
    await replicas.database.execute("UPDATE old_followers SET position = 0; DELETE FROM old_announced_turns")
    await one.act(game, "bob", "ADD", amount=2)
    await drained(replicas)
    first, lost = await results(one)

    await replicas.stop_replicas()
    await replicas.database.execute(
        "".join(f"TRUNCATE {it}; INSERT INTO {it} TABLE old_{it};" for it in tables)
    )
    one = await start()
    await one.act(game, "bob", "ADD")
    await one.act(game, "ann", "ADD")
    with pytest.raises(Refusal) as raised:
        await page(one, after=lost["position"])
    assert raised.value.code is Code.POSITION_UNKNOWN
    [again] = await results(one, after=first["position"])
    assert [seat["won"] for seat in again["seats"]] == [True, False]
    await drained(replicas)
    assert sum(it.data == first for it in receiver.accepted) >= 2
    assert (receiver.got("game.finished", kept), receiver.got("game.finished", game)) == (
        [first],
        [lost, again],
    )
