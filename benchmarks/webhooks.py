"""What results and webhooks cost: python -m benchmarks.webhooks

Two players make paced moves and resign, game after game. The receiver is up, then down for a minute, in which
the service is killed, and then up again. Every result must arrive, and moves must be as fast as on a
second stack with no webhooks, which is played in turn.
With --cpu, it instead compares the CPU that `parlour bench` takes with that of following its log again.
"""

import argparse
import asyncio
import base64
import secrets
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from statistics import median

import aiohttp
import asyncpg
import psutil
from aiohttp import web
from standardwebhooks import Webhook

from benchmarks import BUILT_IN
from benchmarks.local_stack import LocalStack, local_stack
from benchmarks.long_game import Game
from parlour_cli.local.ports import free_port
from parlour_client import Client

_KIND = "boards"
_SECRET = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
_MOST_SLOWDOWN = 1.2
_ROLLS_A_GAME, _PAUSE_SECONDS = 8, 0.025
_PATIENCE_SECONDS = 300


@asynccontextmanager
async def _receiving(port: int, ids: dict[int, list[str]]) -> AsyncIterator[None]:
    """Notes the id of each delivery of a result, by the result's position."""

    async def receive(request: web.BaseRequest) -> web.Response:
        message = Webhook(_SECRET).verify(await request.read(), dict(request.headers))
        if message["type"] == "game.finished":
            ids[message["data"]["position"]].append(request.headers["webhook-id"])
        return web.Response()

    runner = web.ServerRunner(web.Server(receive))
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield
    finally:
        await runner.cleanup()


async def _play(sessions: Sequence[aiohttp.ClientSession], seconds: float) -> list[tuple[float, ...]]:
    """The milliseconds of each roll, on each of the stacks in turn."""
    times, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        games = [await Game(session).open() for session in sessions]
        for _ in range(_ROLLS_A_GAME):
            times.append(tuple([await _paced_roll(game) for game in games]))
        for game in games:
            await game.ask(f"/api/v1/games/{_KIND}/{game.snapshot['id']}/commands", {"type": "RESIGN"})
    return times


async def _paced_roll(game: Game) -> float:
    await asyncio.sleep(_PAUSE_SECONDS)
    return await game.roll()


async def _outage(stack: LocalStack, plain: LocalStack, port: int, seconds: float) -> None:
    ids: dict[int, list[str]] = defaultdict(list)
    async with (
        aiohttp.ClientSession(stack.url, raise_for_status=True) as session,
        aiohttp.ClientSession(plain.url, raise_for_status=True) as plain_session,
        Client(stack.url, stack.running.admin_token) as client,
    ):
        play = partial(_play, (session, plain_session), seconds / 2)
        async with _receiving(port, ids):
            times = {"up": await play()}
        times["down"] = await play()
        await asyncio.to_thread(stack.restart, _KIND)
        times["down"] += await play()
        owed = {result.position async for result in client.backend.results(_KIND)} - ids.keys()
        async with _receiving(port, ids):
            back_at, playing = time.monotonic(), asyncio.create_task(play())
            for _ in range(_PATIENCE_SECONDS):
                if owed <= ids.keys():
                    break
                await asyncio.sleep(1)
            waited = time.monotonic() - back_at
            times["back"] = await playing
    slowdowns = []
    for name, pairs in times.items():
        ours, usual = (median(each) for each in zip(*pairs, strict=True))
        slowdowns.append(ours / usual)
        print(f"Receiver {name}: {len(pairs)} rolls, median {ours:.2f} ms; with no webhooks, {usual:.2f} ms")
    print(f"{len(owed & ids.keys())} of the {len(owed)} results that were owed came within {waited:.0f} s")
    if owed - ids.keys() or any(len(set(each)) > 1 for each in ids.values()):
        raise SystemExit("Missed: a result did not arrive, or its id changed.")
    if max(slowdowns) > _MOST_SLOWDOWN:
        raise SystemExit(f"Missed: the limit is {_MOST_SLOWDOWN} times the median.")


def _cpu_seconds(stack: LocalStack, kind: str) -> float:
    """Of a service and Postgres."""
    postgres, total = psutil.Process(stack.process("postgres").pid), 0.0
    for process in (psutil.Process(stack.process(kind).pid), postgres, *postgres.children()):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


async def _follow_again(stack: LocalStack, kind: str, follower: str) -> float:
    """The CPU seconds that it takes, less those of as long a time at rest. Nothing is sent."""
    database = await asyncpg.connect(stack.running.status.database_url, server_settings={"search_path": kind})
    behind = "SELECT min(position) < (SELECT max(position) FROM events) FROM followers"

    async def catch_up() -> None:
        while await database.fetchval(behind):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    await catch_up()
    began, before = time.monotonic(), _cpu_seconds(stack, kind)
    await database.execute("UPDATE followers SET position = 0 WHERE name = $1", follower)
    await catch_up()
    after = _cpu_seconds(stack, kind)
    await asyncio.sleep(time.monotonic() - began)
    await database.close()
    return after - before - (_cpu_seconds(stack, kind) - after)


def _cpu(settings: dict[str, str]) -> None:
    for kind in BUILT_IN:
        with local_stack(
            settings | {"PARLOUR_GAMES": kind, "PARLOUR_WEBHOOK_GIVE_UP_SECONDS": "0.001"}
        ) as stack:
            before = _cpu_seconds(stack, kind)
            bench = [sys.executable, "-m", "parlour_cli", "bench", f"--url={stack.url}", "--json"]
            subprocess.run([*bench, "--seconds=20"], check=True, capture_output=True)
            played = _cpu_seconds(stack, kind) - before
            shares = {
                name: asyncio.run(_follow_again(stack, kind, name)) / played
                for name in ("results", "webhooks")
            }
        print(f"{kind}: " + ", ".join(f"{name} {share:.1%}" for name, share in shares.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="how long the receiver is down")
    parser.add_argument("--cpu", action="store_true")
    options, port = parser.parse_args(), free_port()
    settings = {"PARLOUR_WEBHOOK_URL": f"http://127.0.0.1:{port}/", "PARLOUR_WEBHOOK_SECRET": _SECRET}
    if options.cpu:
        _cpu(settings)
        return
    games = {"PARLOUR_GAMES": _KIND}
    with local_stack(games | settings) as stack, local_stack(games) as plain:
        asyncio.run(_outage(stack, plain, port, options.seconds))


if __name__ == "__main__":
    main()
