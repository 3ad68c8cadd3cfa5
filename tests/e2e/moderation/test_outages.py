"""Moderation while a service is down, and its rate limits, on a stack of its own."""

import asyncio

import pytest

from parlour_client import Client
from parlour_players.moderation.allowances import EXPORTS
from tests.harness.faults import down
from tests.harness.moderating import ADMIN, ban, deeds, is_ranked, reports_about, say
from tests.harness.playing import sweep
from tests.harness.servers import execute
from tests.harness.stack import Stack
from tests.harness.waiting import until

EXPORT = "/api/v1/me/export"


@pytest.fixture(scope="module")
def own_stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("moderated") / "data", games=("minesweeper",)) as started:
        yield started


@pytest.fixture
async def admin(own_stack, connect):
    await asyncio.to_thread(own_stack.wait_ready)
    return connect(own_stack.url).holding(own_stack.admin_token)


async def test_a_ban_reaches_a_leaderboard_that_was_down(own_stack, admin):
    cheat, reporter = await admin.guest(name="Cheat"), await admin.guest()
    won = await sweep(cheat, admin)
    assert await is_ranked(admin, cheat)
    async with Client(own_stack.url, reporter.token) as client:
        await client.reports.leader("beginner", won["id"], "Too fast")
    assert [each["text"] for each in await reports_about(admin, cheat)] == ["Cheat"]

    with down(own_stack, "minesweeper"):
        (await ban(admin, cheat)).ok()
        found = (await admin.get(f"{ADMIN}/players", q=cheat.player_id)).ok()
        assert (len(found["players"]), found["missing"]) == (1, ["minesweeper"])
        assert (await reporter.get(EXPORT)).refusal == (503, "UNAVAILABLE")
        ending = await admin.request("POST", f"{ADMIN}/games/minesweeper/{won['id']}/end")
        assert ending.refusal == (503, "UNAVAILABLE")
        latest = (await admin.get(f"{ADMIN}/audit")).ok()["entries"][0]
        assert (latest["action"], latest["outcome"]) == ("end_game", "unknown")
    await asyncio.to_thread(own_stack.wait_ready)

    async def is_off():
        return not await is_ranked(admin, cheat)

    await until(is_off, timeout=30)
    (await admin.post("/api/v1/projections/minesweeper/rebuild", {})).ok(202)
    assert await is_off()
    assert (await admin.request("DELETE", f"{ADMIN}/players/{cheat.player_id}/ban")).status == 204
    await until(lambda: is_ranked(admin, cheat), timeout=30)
    assert await deeds(admin, cheat) == [("ban", "done"), ("unban", "done")]


async def test_nothing_is_done_that_cannot_be_audited(own_stack, admin):
    player = await admin.guest()
    game = await player.create("minesweeper")
    at = f"{ADMIN}/games/minesweeper/{game['id']}"
    with down(own_stack, "players"):
        refused = await asyncio.gather(
            admin.request("POST", f"{at}/end"), admin.get(f"{at}/chat"), player.get(EXPORT)
        )
        assert [answer.refusal for answer in refused] == [(503, "UNAVAILABLE")] * 3
        assert (await player.read(game))["result"] is None


async def test_a_game_that_cannot_be_read_shows_its_chat_and_ends(own_stack, admin):
    player = await admin.guest()
    game = await player.create("minesweeper")
    await say(player, game, "hello")
    spoiling = (
        f"UPDATE minesweeper.events SET type = 'Nonsense' WHERE stream = '{game['id']}' AND version = 1"
    )
    execute(own_stack.database_url, spoiling)
    own_stack.kill("minesweeper")
    await asyncio.to_thread(own_stack.wait_ready)
    at = f"{ADMIN}/games/minesweeper/{game['id']}"
    before = (await admin.get(f"{at}/chat")).ok()
    assert (before["seats"], [line["text"] for line in before["lines"]]) == ([], ["hello"])
    assert (await admin.request("POST", f"{at}/end")).status == 204
    assert (await admin.get(f"{at}/chat")).ok() == before


async def test_exports_are_rate_limited(admin):
    player, other = await admin.guest(), await admin.guest()
    for _ in range(EXPORTS.for_player):
        (await player.get(EXPORT)).ok()
    refused = await player.get(EXPORT)
    assert refused.refusal == (429, "RATE_LIMITED")
    assert int(refused.headers["Retry-After"]) >= 1
    (await other.get(EXPORT)).ok()
