"""Quick match, with many asking at once."""

import asyncio
import json
from collections import Counter

from parlour_process.clock import local_ms
from parlour_protocol import rpc
from parlour_protocol.errors import Code
from tests.harness.replicas import new_key, outcomes, player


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
