import pytest

from parlour_protocol.errors import Refusal
from tests.harness.games.race import Race, begin


@pytest.fixture
async def game(one, other):
    """`one` still believes that it is ann's turn."""
    game = await begin(one)
    await other.act(game, "ann", "ADD", amount=3)
    return game


async def test_a_stale_cache_gives_no_wrong_refusal(one, game):
    assert (await one.act(game, "bob", "ADD"))["view"]["total"] == 4


async def test_a_stale_cache_accepts_no_wrong_move(one, game):
    with pytest.raises(Refusal, match="NOT_YOUR_TURN"):
        await one.act(game, "ann", "ADD")


async def test_a_stale_cache_gives_no_old_answer_to_a_no_op(one, game):
    assert (await one.act(game, "ann", "ADD", amount=0))["view"]["total"] == 3


async def test_a_stale_cache_gives_no_old_read(one, game):
    assert (await one.read(game, "ann"))["view"]["total"] == 3


async def test_a_cache_far_behind_catches_up(replicas, other):
    lagging = await replicas.start(Race(), snapshot_every=2)
    game = await begin(lagging)
    for who in ("ann", "bob") * 4:
        latest = await other.act(game, who, "ADD")
    assert await lagging.read(game, "bob") == latest
