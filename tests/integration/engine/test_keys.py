import asyncio

import pytest

from parlour_protocol.errors import Refusal
from tests.harness.games.race import begin
from tests.harness.replicas import new_key


@pytest.mark.parametrize("replies", [0, 1], ids=["would be refused", "would be accepted"])
async def test_a_repeat_gets_the_snapshot_that_it_first_made(replicas, one, other, replies):
    game, key = await begin(one), new_key()
    first = await one.act(game, "ann", "ADD", key=key)
    for _ in range(replies):
        await one.act(game, "bob", "ADD")
    assert [await each.act(game, "ann", "ADD", key=key) for each in (one, other)] == [first, first]
    assert (await replicas.types(game)).count("Added") == 1 + replies


@pytest.mark.parametrize("match", [False, True])
async def test_one_key_sent_everywhere_at_once_creates_one_game(replicas, one, other, match):
    key = new_key()
    made = await asyncio.gather(*(each.create(key.value, key=key, match=match) for each in (one, other) * 4))
    assert made == made[:1] * 8
    assert (
        await replicas.database.fetchval("SELECT count(*) FROM streams WHERE $1 = ANY(players)", key.value)
        == 1
    )


async def test_a_key_cannot_serve_a_different_request(replicas, one):
    game, key = await begin(one), new_key()
    await one.act(game, "ann", "ADD", key=key)
    with pytest.raises(Refusal, match="KEY_REUSED"):
        await one.act(game, "ann", "CHAT", text="hi", key=new_key(key.value, "another"))
    assert "ChatSaid" not in await replicas.types(game)


async def test_a_refusal_does_not_use_up_its_key(one):
    game, key = await begin(one), new_key()
    with pytest.raises(Refusal, match="NOT_YOUR_TURN"):
        await one.act(game, "bob", "ADD", key=key)
    await one.act(game, "ann", "ADD")
    assert (await one.act(game, "bob", "ADD", key=key))["view"]["total"] == 2


async def test_an_old_key_shows_no_seat_to_one_who_has_left(one):
    game, key = await begin(one), new_key()
    await one.act(game, "ann", "ADD", key=key)
    await one.act(game, "ann", "LEAVE")
    assert (await one.act(game, "ann", "ADD", key=key))["seat"] is None


async def test_two_rematches_at_once_open_one_game(one, other):
    game = await begin(one, moves=1, goal=1)
    anns, bobs = await asyncio.gather(one.act(game, "ann", "REMATCH"), other.act(game, "bob", "REMATCH"))
    assert anns["next"] == bobs["next"]
    assert [seat["name"] for seat in (await one.read(anns["next"], "ann"))["seats"]] == ["Ann", "Bob"]
