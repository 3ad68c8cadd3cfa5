"""What one guest can make the server store and send, under the default limits."""

import random

import pytest

from tests.harness.api import game_path
from tests.harness.moves import RESTART, reveal
from tests.harness.servers import query
from tests.harness.stack import Stack


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    env = {"PARLOUR_PLAYER_REQUESTS": "100000"}
    with Stack(
        tmp_path_factory.mktemp("quotas") / "data", games=["boards", "minesweeper"], env=env
    ) as limited:
        yield limited


async def large_board(owner):
    """A playable board of 500 KB, of text that does not compress."""
    made = (await owner.post("/api/v1/boards", {"name": "Large", "template": "classic"})).ok(201)
    board = (await owner.get(f"/api/v1/boards/{made['board']['id']}/export")).ok()
    for number, tile in enumerate(board["tiles"][:10]):
        tile["metadata"] = {"note": random.Random(number).randbytes(25_000).hex()}
    return (await owner.post("/api/v1/boards/import", board)).ok(201)["boards"][0]["board"]["id"]


async def test_games_on_a_large_board_stop_at_a_named_quota_which_new_guests_do_not_escape(
    stack, player, visitor
):
    small = await player.create("boards")
    board, refusals = await large_board(player), []
    for guest in (player, *[await visitor.guest() for _ in range(2)]):
        answers = [await guest.post("/api/v1/games/boards", {"boardId": board}) for _ in range(50)]
        refusals.append(answers[-1])

    assert {each.refusal for each in refusals} == {(429, "RATE_LIMITED")}
    assert "a player may store 12 MiB" in refusals[0].text
    assert "an address may store 24 MiB" in refusals[-1].text
    assert int(refusals[0].headers["Retry-After"]) > 1
    assert (
        15 * 2**20 < query(stack.database_url, "SELECT pg_total_relation_size('boards.events')") < 30 * 2**20
    )
    await player.act(small, {"type": "ADD_BOT"})


async def test_a_page_of_events_is_about_two_megabytes_and_the_pages_hold_them_all(stack, visitor):
    player = await visitor.guest()
    game = await player.create("minesweeper", rows=100, cols=100, mines=10, revealOnEnd=True)
    for _ in range(60):
        await player.act(game, reveal(55))
        game = await player.act(game, RESTART)

    sizes, versions = [], []
    while not versions or versions[-1] < game["version"]:
        answer = await player.get(f"{game_path(game)}/events", after=versions[-1] if versions else 0)
        versions += [event["version"] for event in answer.ok()["events"]]
        assert answer.json["more"] == (versions[-1] < game["version"])
        sizes.append(len(answer.text))

    assert versions == list(range(1, game["version"] + 1))
    assert 1_500_000 < max(sizes) < 2_200_000 < sum(sizes)
