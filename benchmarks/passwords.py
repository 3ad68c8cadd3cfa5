"""What floods of wrong passwords cost other players: python -m benchmarks.passwords

With the default limits and the real cost of hashing, two gateways take bursts of 200 wrong passwords. Another
player's moves are timed from each burst until its last answer, and just before it.
It also times how long signing out everywhere takes to reach the other gateway.
"""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import Any

import aiohttp
import psutil

from benchmarks.local_stack import LocalStack, starting
from parlour_client import Client

_GUESSES = 200
_MOST_SLOWDOWN, _MOST_GROWTH_MIB, _MOST_SECONDS = 1.2, 48, 2
_PAUSE_SECONDS, _CALM_SECONDS = 0.01, 1.5
_PASSWORD = "correct horse battery staple"
# The username and the address of a burst's nth guess.
_FLOODS: dict[str, Callable[[int, int], tuple[str, str]]] = {
    "one account": lambda burst, n: (f"victim-{burst}", f"10.0.{burst}.1"),
    "one address": lambda burst, n: (f"user-{burst}-{n}", f"10.1.{burst}.1"),
    "200 addresses": lambda burst, n: (f"other-{burst}-{n}", f"10.2.{burst}.{n}"),
}


def _flood(urls: list[str], flood: str, burst: int) -> list[int]:
    """Runs in another process, so that it takes no time from the loop that times the moves."""

    async def guess(session: aiohttp.ClientSession, n: int) -> int:
        username, address = _FLOODS[flood](burst, n)
        async with session.post(
            f"{urls[n % len(urls)]}/api/v1/sessions",
            json={"username": username, "password": "a wrong guess"},
            headers={"X-Forwarded-For": address},
        ) as response:
            return response.status

    async def guess_at_once() -> list[int]:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            return await asyncio.gather(*(guess(session, n) for n in range(_GUESSES)))

    return asyncio.run(guess_at_once())


async def _time_moves(client: Client, game: str, during: asyncio.Future[Any]) -> list[float]:
    times = []
    while not during.done():
        began = time.perf_counter()
        await client.games.send("minesweeper", game, {"type": "FLAG", "row": 0, "col": 0})
        times.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(_PAUSE_SECONDS)
    return times


async def _peak_mib(process: psutil.Process, during: asyncio.Future[Any]) -> float:
    peak = 0
    while not during.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.02)
    return peak / 2**20


async def _measure_floods(stack: LocalStack, urls: list[str], bursts: int) -> list[str]:
    """Gives the targets that were missed."""
    players, missed = psutil.Process(stack.process("players").pid), []
    loop, idle_mib = asyncio.get_running_loop(), stack.resident_kib("players") / 1024
    # An attacker has a machine of their own. Here they get only what the server leaves.
    with ProcessPoolExecutor(1, get_context("spawn"), _give_way) as attacker:
        await loop.run_in_executor(attacker, int)
        async with Client(urls[0]) as client:
            for burst in range(bursts):
                await client.guest()
                await client.accounts.sign_up(f"victim-{burst}", _PASSWORD)
            game = (await client.games.create("minesweeper")).id
            for flood in _FLOODS:
                calm, flooded, statuses, peak = [], [], Counter[int](), 0.0
                for burst in range(bursts):
                    calm += await _time_moves(client, game, asyncio.create_task(asyncio.sleep(_CALM_SECONDS)))
                    guessing = loop.run_in_executor(attacker, _flood, urls, flood, burst)
                    times, mib = await asyncio.gather(
                        _time_moves(client, game, guessing), _peak_mib(players, guessing)
                    )
                    flooded += times
                    peak = max(peak, mib)
                    statuses.update(await guessing)
                ratio, growth = median(flooded) / median(calm), peak - idle_mib
                print(
                    f"{flood}: median {median(calm):.2f} ms, then {median(flooded):.2f} ms "
                    f"({ratio:.2f} times, {len(flooded)} moves); memory +{growth:.0f} MiB; {dict(statuses)}"
                )
                if ratio > _MOST_SLOWDOWN or growth > _MOST_GROWTH_MIB:
                    missed.append(flood)
    return missed


def _give_way() -> None:
    psutil.Process().nice(19)


async def _slowest_sign_out(urls: list[str]) -> float:
    """Seconds from asking one gateway to the other closing the player's socket."""
    slowest = 0.0
    async with Client(urls[0]) as client, aiohttp.ClientSession() as session:
        await client.accounts.sign_up("leaver", _PASSWORD)
        for _ in range(10):
            token = (await client.accounts.sign_in("leaver", _PASSWORD)).token
            async with session.ws_connect(f"{urls[1]}/api/v1/ws") as socket:
                await socket.send_json({"type": "HELLO", "token": token})
                await socket.receive()
                began = time.perf_counter()
                await client.accounts.sign_out(everywhere=True)
                async with asyncio.timeout(10):
                    while not socket.closed:
                        await socket.receive()
                slowest = max(slowest, time.perf_counter() - began)
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bursts", type=int, choices=range(1, 51), default=5, metavar="1..50")
    options = parser.parse_args()
    settings = {
        "PARLOUR_GAMES": "minesweeper",
        "PARLOUR_RATE_LIMIT": "on",
        "PARLOUR_PLAYER_REQUESTS": "100000",
        "PARLOUR_TRUSTED_PROXIES": "127.0.0.1",
    }
    with starting(["--scale=gateway=2"], settings) as started:
        stack = LocalStack(*started)
        urls = [each.url for each in stack.running.status.processes if each.url]
        players = psutil.Process(stack.process("players").pid)
        at_start = sum(players.cpu_times()[:2])
        time.sleep(5)
        idle = (sum(players.cpu_times()[:2]) - at_start) / 5
        print(f"The players service: {at_start:.1f} s of CPU to start, and {idle:.1%} of a core when idle")
        missed = asyncio.run(_measure_floods(stack, urls, options.bursts))
        seconds = asyncio.run(_slowest_sign_out(urls))
    print(f"Signing out closed a socket at the other gateway within {seconds * 1000:.0f} ms")
    if missed or seconds > _MOST_SECONDS:
        limits = f"{_MOST_SLOWDOWN} times, {_MOST_GROWTH_MIB} MiB and {_MOST_SECONDS} s"
        raise SystemExit(f"Missed ({', '.join(missed) or 'signing out'}): the limits are {limits}.")


if __name__ == "__main__":
    main()
