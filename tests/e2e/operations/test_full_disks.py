"""Logs and JetStream that cannot be written, and a crowd that has missed updates."""

import asyncio
import subprocess
import sys

import aiohttp
import pytest

from parlour_cli.local.ports import free_port
from tests.harness.faults import disk_full, down
from tests.harness.nats import assert_stream_equals_feed
from tests.harness.playing import against_bots, play_until
from tests.harness.scraping import Scraper
from tests.harness.servers import query
from tests.harness.stack import PARLOUR, Stack, environment
from tests.harness.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs another process's file size limit.")

KIND = "boards"
CHAT = {"type": "CHAT", "text": "hello"}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(
        tmp_path_factory.mktemp("stack") / "data", games=[KIND], env={"PARLOUR_RATE_LIMIT": "off"}
    ) as own:
        yield own


async def test_with_logs_on_a_full_disk_outages_still_heal_and_bots_still_move(stack, player, connect):
    scraper, pids = Scraper(stack, connect), stack.pids(KIND) + stack.pids("gateway")
    with disk_full(*pids):
        for server, gauge in (("nats", "nats_up"), ("postgres", "postgres_up")):
            with down(stack, server):
                await scraper.shows(KIND, gauge, lambda value: value == 0)
            await asyncio.to_thread(stack.wait_ready)
        game = await against_bots(player)
        await play_until(player, game, lambda now: now["version"] > game["version"] + 30)
        for name in (KIND, "gateway"):
            await scraper.shows(name, "dropped_total", bool, cause="log_line")

    assert stack.pids(KIND) + stack.pids("gateway") == pids
    await player.get("/api/v1/games/boards", headers={"X-Request-Id": "room-again"})
    await until(lambda: "room-again" in stack.logs("gateway"))


async def test_a_gateway_whose_log_is_not_read_goes_on_serving(stack, connect):
    port = free_port()
    env = {"PARLOUR_NATS_URL": stack.nats_url, "PARLOUR_SECRET": "s" * 32, "PARLOUR_PORT": str(port)}
    env = environment(env | {"PARLOUR_GAMES": KIND, "PARLOUR_RATE_LIMIT": "off"})
    visitor = connect(f"http://127.0.0.1:{port}")

    async def is_ready():
        try:
            return (await visitor.get("/readyz")).status == 200
        except aiohttp.ClientConnectionError:
            return False

    gateway = await asyncio.to_thread(
        subprocess.Popen, [*PARLOUR, "serve", "gateway"], env=env, stderr=subprocess.PIPE
    )
    with gateway:
        try:
            await until(is_ready, timeout=60)
            async with asyncio.timeout(30):
                for _ in range(20):  # Several times what a pipe holds.
                    await asyncio.gather(*(visitor.games(KIND) for _ in range(50)))
            gateway.terminate()
            assert await asyncio.to_thread(gateway.wait, 10) == 0
        finally:
            gateway.kill()


async def test_a_crowd_that_has_missed_updates_catches_up_with_a_few_requests(
    stack, player, visitor, connect
):
    scraper = Scraper(stack, connect)
    game = await player.create(KIND, botDelayMs=250, turnSeconds=0, maxRounds=2)
    for command in ("ADD_BOT", "ADD_BOT", "START"):
        game = await player.act(game, {"type": command})
    crowd = await asyncio.gather(*[(await visitor.guest()).watch(game, patches=n < 30) for n in range(60)])
    before = await scraper.total("gateway", "catch_ups_total")
    stored = f"SELECT version FROM boards.streams WHERE stream = '{game['id']}'"

    left = await player.act(game, {"type": "RESIGN"})
    with down(stack, "nats"):
        seen = query(stack.database_url, stored)
        await until(lambda: query(stack.database_url, stored) > seen)
    await asyncio.to_thread(stack.wait_ready)

    latest = await player.read(game)
    for socket in crowd:
        assert (await socket.reaches(latest))["seat"] is None
        versions = socket.event_versions(game)
        assert versions == list(range(game["version"] + 1, versions[-1] + 1))
    for socket in crowd[:30]:
        assert {"patch" in update for update in socket.updates(game)} == {True, False}
    assert latest["version"] > left["version"]
    assert 1 <= await scraper.total("gateway", "catch_ups_total") - before < 10


async def test_with_jetstreams_disk_full_only_the_relay_lags(stack, player, analyst, connect):
    scraper, game = Scraper(stack, connect), await player.create(KIND)
    await assert_stream_equals_feed(stack.nats_url, analyst, KIND)

    async def plays_on_while_the_relay_lags():
        await player.act(game, CHAT)
        return await scraper.total(KIND, "relay_lag_seconds") > 6

    with disk_full(*stack.pids("nats")):
        await until(plays_on_while_the_relay_lags, timeout=30)
        assert (await player.get("/readyz")).ok()["ready"]
    await assert_stream_equals_feed(stack.nats_url, analyst, KIND)
