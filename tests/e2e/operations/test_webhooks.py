"""A receiver that is down, and a service that is killed meanwhile. `benchmarks.webhooks` times the moves."""

import asyncio
import json
from collections import defaultdict

from aiohttp import web

from parlour_cli.local.ports import free_port
from tests.harness.playing import duel
from tests.harness.scraping import Scraper
from tests.harness.waiting import until
from tests.harness.webhooks import SECRET, Receiver

KIND = "jackaroo"


async def test_every_result_arrives_with_a_stable_id_and_no_move_waits(new_stack, connect):
    port = free_port()
    settings = {
        "PARLOUR_RATE_LIMIT": "off",
        "PARLOUR_WEBHOOK_URL": f"http://127.0.0.1:{port}/hook",
        "PARLOUR_WEBHOOK_SECRET": SECRET,
        "PARLOUR_WEBHOOK_TIMEOUT_SECONDS": "3",
        "PARLOUR_WEBHOOK_FIRST_RETRY_SECONDS": "0.1",
        "PARLOUR_WEBHOOK_LONGEST_RETRY_SECONDS": "0.5",
    }
    stack = new_stack(games=[KIND], env=settings)
    visitor, receiver, games = connect(stack.url), Receiver(), []
    ann, bob, scraper = await visitor.guest(), await visitor.guest(), Scraper(stack, connect)
    is_back = asyncio.Event()

    async def play_some():
        for _ in range(3):
            games.append(game := await duel(ann, bob))
            await ann.insist(game, {"type": "RESIGN"}, key=game["id"])

    async def hang(_delivery):
        await is_back.wait()
        return web.Response()

    await play_some()
    await scraper.shows(KIND, "webhook_failures_total", lambda count: count >= 3, cause="unreachable")
    await scraper.shows(KIND, "webhook_lag_seconds", lambda seconds: seconds > 0)

    receiver.answer = hang
    async with receiver.listening(port):
        await until(lambda: any(it.type == "game.finished" for it in receiver.attempts), timeout=30)
        await play_some()
        await asyncio.to_thread(stack.kill, KIND)
        await asyncio.to_thread(stack.wait_ready)
        await play_some()
        assert receiver.accepted == []
        is_back.set()
        arrived = [await receiver.finished(game["id"]) for game in games]
        await scraper.shows(KIND, "webhook_lag_seconds", lambda seconds: seconds == 0)

    feed = await visitor.holding(stack.backend_token).get(f"/api/v1/results/{KIND}")
    assert arrived == [json.loads(line) for line in feed.text.splitlines()]
    assert {(line["reason"], line["seats"][1]["won"]) for line in arrived} == {("resigned", True)}
    ids = defaultdict(list)
    for attempt in receiver.attempts:
        if attempt.type == "game.finished":
            ids[attempt.data["id"]].append(attempt.id)
    assert max(map(len, ids.values())) > 1
    assert sum(len(set(each)) for each in ids.values()) == len({each[0] for each in ids.values()}) == 9
    assert SECRET not in stack.logs()
    assert "/hook" not in stack.logs()
