import asyncio
import shutil

import pytest

from tests.e2e.operations.manual import follow
from tests.harness.api import clients
from tests.harness.moves import FEED, KIND, flag, flagged, log_end, mines_of, reveal
from tests.harness.nats import assert_stream_equals_feed
from tests.harness.room import IDLE_BOTS_MS
from tests.harness.servers import launched_servers, query
from tests.harness.stack import Stack
from tests.harness.waiting import until

UNLIMITED = {"PARLOUR_RATE_LIMIT": "off"}
BACK_UP = "Back up `parlour up`"
UNKNOWN = (409, "POSITION_UNKNOWN")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Not the shared one: its database is replaced."""
    with Stack(tmp_path_factory.mktemp("stack") / "data", scale={KIND: 2}, env=UNLIMITED) as own:
        yield own


async def win(player, analyst):
    game = await player.create(KIND, level="beginner")
    await player.act(game, reveal(0))
    for cell in sorted(set(range(81)) - set(await mines_of(analyst, game["id"]))):
        await player.act(game, {"type": "REVEAL", "row": cell // 9, "col": cell % 9})


async def wins_of(player, analyst):
    """Once the projections have read the whole log."""

    async def caught_up():
        status = (await analyst.get(f"/api/v1/projections/{KIND}")).ok()
        return status["position"] == status["end"]

    await until(caught_up)
    return (await player.get("/api/v1/players/me/record")).ok()["games"][KIND]["won"]


async def test_an_older_backup_restored_under_running_services_leaves_nothing_of_the_lost_future(
    stack, player, stranger, analyst, tmp_path
):
    await win(player, analyst)
    watched, cached = await player.create(KIND), await player.create(KIND)
    kept = await player.act(cached, flag(1))
    await player.act(watched, flag(1))
    saved = await analyst.feed(KIND)
    assert await analyst.feed("jackaroo") == []
    await asyncio.to_thread(follow, BACK_UP, stack, tmp_path)

    await win(player, analyst)
    unborn = await player.create(KIND)
    await stranger.create("jackaroo", botDelayMs=IDLE_BOTS_MS)
    socket = await player.watch(watched)
    for cell in (2, 3, 4):
        await player.act(cached, flag(cell), key=f"flag-{cell}")
        await socket.reaches(await player.act(watched, flag(cell)))
    assert await wins_of(player, analyst) == 2
    await assert_stream_equals_feed(stack.nats_url, analyst, KIND)
    lost = [line["position"] for line in await analyst.feed(KIND, after=saved[-1]["position"])]
    lost_from_empty = (await analyst.feed("jackaroo"))[0]["position"]

    await asyncio.to_thread(follow, "Restore under a running `parlour up`", stack, tmp_path)
    await asyncio.to_thread(stack.wait_ready)

    assert (await analyst.get(FEED, after=lost[-1])).refusal == UNKNOWN
    assert await player.read(cached) == kept
    assert (await player.attempt(unborn, flag(1))).refusal == (404, "GAME_NOT_FOUND")
    assert flagged(await player.act(cached, flag(4), key="flag-4")) == {1, 4}
    assert await wins_of(player, analyst) == 1

    await until(lambda: socket.is_closed)
    assert socket.connection.close_code == 1012
    socket = await player.socket()
    assert flagged(await socket.subscribe(watched)) == {1}
    assert flagged(await socket.reaches(await player.act(watched, flag(9)))) == {1, 9}

    for _ in range(2 * len(lost)):
        await player.act(cached, flag(50))
    await win(player, analyst)
    await stranger.create("jackaroo", botDelayMs=IDLE_BOTS_MS)
    for position in lost:
        assert (await analyst.get(FEED, after=position)).refusal == UNKNOWN
    assert (await analyst.get("/api/v1/events/jackaroo", after=lost_from_empty)).refusal == UNKNOWN
    assert await analyst.feed(KIND) == saved + await analyst.feed(KIND, after=saved[-1]["position"])
    assert await wins_of(player, analyst) == 2
    for service in (KIND, "jackaroo"):
        await assert_stream_equals_feed(stack.nats_url, analyst, service)
    assert '"level": "error"' not in stack.logs()


async def test_games_and_saved_positions_go_on_in_a_new_cluster(stack, player, analyst, tmp_path):
    game = await player.create(KIND)
    position = await log_end(analyst)
    before = await player.act(game, flag(1), key="before")
    unread = await analyst.feed(KIND, after=position)
    await asyncio.to_thread(follow, BACK_UP, stack, tmp_path)
    await player.act(game, flag(2))
    lost = await log_end(analyst)

    (tmp_path / "data").mkdir()
    shutil.copy(tmp_path / "secrets.json", tmp_path / "data")
    with launched_servers(tmp_path / "servers") as servers:
        env = servers.env | {
            f"PARLOUR_{name}_DATABASE_PASSWORD": "new" for name in ("ANALYST", "MINESWEEPER")
        }
        await asyncio.to_thread(follow, "Restore into a new cluster", stack, tmp_path, **env)
        as_analyst = f"postgresql://parlour_analyst:new@{servers.database_url.partition('@')[2]}"
        assert query(as_analyst, f"SELECT max(position) FROM {KIND}.event_log") == unread[-1]["position"]

        with Stack(tmp_path / "data", env=env | UNLIMITED) as moved:
            async with clients() as connect:
                player, analyst = (connect(moved.url).holding(each.token) for each in (player, analyst))
                assert await player.act(game, flag(1), key="before") == before
                assert flagged(await player.act(game, flag(3))) == {1, 3}
                *old, new = await analyst.feed(KIND, after=position)
                assert (old, new["data"]["cell"]) == (unread, 3)
                assert (await analyst.get(FEED, after=lost)).refusal == UNKNOWN
                await assert_stream_equals_feed(moved.nats_url, analyst, KIND)
