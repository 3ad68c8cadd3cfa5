"""Quick match, with many asking at once."""

import asyncio
import json
from collections import Counter

import pytest

from parlour_engine.core import quick_match
from parlour_process.clock import local_ms
from parlour_protocol import rpc
from parlour_protocol.errors import Code
from tests.harness.replicas import first_at, new_key, outcomes, player, postgres_has_settled
from tests.harness.tables import Party


def ask(replica, who, goal, key=None, within_ms=20_000):
    """Past NATS, so that a crowd is waiting in one turn of the loop.

    Each test has a goal, and so games, of its own.
    """
    request = rpc.Create(player(who), key or new_key(), b'{"goal":%d}' % goal, quick_match=True)
    return replica.handlers["Create"](request, local_ms() + within_ms)


async def seats(calls):
    snapshots = [json.loads(answer.body) for answer in await asyncio.gather(*calls)]
    return [(snapshot["id"], snapshot["seat"]) for snapshot in snapshots]


def sizes(seated):
    assert len(set(seated)) == len(seated)
    return Counter(Counter(game for game, _ in seated).values())


async def test_a_crowd_is_seated_in_a_few_commits_and_not_one_after_another(replicas, one):
    seated = await seats(ask(one, f"p{n}", goal=1) for n in range(200))

    assert sizes(seated) == {2: 100}
    commits = "SELECT count(DISTINCT xmin::text) FROM events WHERE stream = ANY($1)"
    assert await replicas.database.fetchval(commits, [game for game, _ in seated]) < 10


async def test_a_crowd_matching_on_two_replicas_fills_every_game_but_one(one, other):
    assert sizes(await seats(ask((one, other)[n % 2], f"p{n}", goal=2) for n in range(201))) == {2: 100, 1: 1}


async def test_the_game_that_has_waited_is_filled_by_whoever_asks_first(one):
    [(waiting, _)] = await seats([ask(one, "ann", goal=3)])

    first, *others = await seats(ask(one, who, goal=3) for who in ("bob", "cat", "dan"))

    assert (first, sizes(others)) == ((waiting, 1), {2: 1})


async def test_a_player_who_asks_twice_at_once_waits_in_one_game(one):
    assert len(set(await seats(ask(one, "ann", goal=4) for _ in range(4)))) == 1


async def test_retries_in_a_crowd_leave_no_gaps(one):
    keys = [new_key() for _ in range(6)]
    first = await seats(ask(one, f"old{n}", 5, key) for n, key in enumerate(keys))

    mixed = await seats(
        call for n, key in enumerate(keys) for call in (ask(one, f"new{n}", 5), ask(one, f"old{n}", 5, key))
    )

    assert (mixed[1::2], sizes(mixed[::2])) == (first, {2: 3})


async def test_a_request_that_fails_costs_the_others_nothing(one):
    answers = await outcomes(ask(one, f"p{n}", 6, within_ms=-1 if n in (0, 3) else 20_000) for n in range(6))

    assert [answer == Code.UNAVAILABLE for answer in answers] == [True, False, False, True, False, False]
    assert Counter(
        Counter(json.loads(it.body)["id"] for it in answers if it != Code.UNAVAILABLE).values()
    ) == {2: 2}


async def drop(replica, game, who):
    for present in (True, False):
        await replica.ask(rpc.Watch(game, who, "gateway", present))


async def test_one_who_went_back_and_asks_again_returns_to_their_own_game(one, other):
    game = (await one.create("ann", match=True, goal=7))["id"]
    await drop(one, game, "ann")
    assert game not in {
        it["id"] for it in (await one.json(rpc.ListGames(None, "waiting", None, 200)))["games"]
    }

    again = await other.create("ann", match=True, goal=7)

    assert (again["id"], again["seats"][0]["connected"]) == (game, True)


@pytest.mark.parametrize("has_reconnected", [False, True])
async def test_one_who_comes_back_joins_whoever_came_meanwhile_and_leaves_no_game_behind(
    one, has_reconnected
):
    goal = 8 + has_reconnected
    first = (await one.create("ann", match=True, goal=goal))["id"]
    await drop(one, first, "ann")
    second = await one.create("bob", match=True, goal=goal)
    if has_reconnected:
        await one.ask(rpc.Watch(first, "ann", "gateway"))

    again = await one.create("ann", match=True, goal=goal)

    assert (second["status"], again["id"], again["status"]) == ("waiting", second["id"], "playing")
    assert (await one.read(first, None))["result"]["reason"] == "abandoned"


async def test_one_who_was_kicked_is_matched_elsewhere(replicas):
    await postgres_has_settled(replicas)
    replica = await replicas.start(Party())
    for who in ("ann", "bob"):
        first = await replica.create(who, match=True, goal=10)
    await replica.act(first["id"], "ann", "KICK", seat=1)

    second, third = [await replica.create("bob", match=True, goal=10) for _ in range(2)]

    assert first["id"] not in (second["id"], third["id"])
    assert (await replica.create("cat", match=True, goal=10))["id"] == first["id"]


async def test_the_server_starts_a_quick_match_whose_first_player_walked_away(replicas, monkeypatch):
    monkeypatch.setattr(quick_match, "COUNTDOWN_MS", 100)
    replica = await replicas.start(Party(), hold_seconds=0)
    replicas.send_heartbeats()
    for who in ("ann", "bob", "cat"):
        game = (await replica.create(who, match=True, goal=11))["id"]
    await drop(replica, game, "ann")
    for who in ("bob", "cat"):
        await replica.act(game, who, "READY")

    await first_at(replicas, game, "GameStarted")

    assert [seat["name"] for seat in (await replica.read(game, None))["seats"]] == ["Bob", "Cat"]


async def test_reading_a_quick_match_is_a_sign_of_life_from_its_player_alone(replicas, one, monkeypatch):
    monkeypatch.setattr(quick_match, "CHECK_IN_MS", 0)
    game = (await one.create("ann", match=True, goal=12))["id"]

    for reader in (None, "eve", "ann"):
        await one.read(game, reader)

    await first_at(replicas, game, "PlayerConnected")
    assert [row["actor"] for row in (await replicas.log(game))[2:]] == ["ann"]
