"""A crowd's quick matches beside as many plain creates, on two replicas: python -m benchmarks.quick_match

Each player has an open connection, and all send one request at once. None is sent again.
"""

import argparse
import asyncio
import time
from collections import Counter
from statistics import median
from typing import Any

import aiohttp

from benchmarks.crowd import map_bounded
from benchmarks.local_stack import LocalStack, starting

_MOST_SLOWDOWN = 2
_GAMES = "/api/v1/games/jackaroo"


async def _guests(session: aiohttp.ClientSession, count: int) -> list[str]:
    async def guest(_: int) -> str:
        async with session.post("/api/v1/guests", json={}) as answer:
            return str((await answer.json())["token"])

    return await map_bounded(guest, range(count))


async def _all_at_once(
    session: aiohttp.ClientSession, path: str, options: dict[str, int], players: int
) -> tuple[float, list[dict[str, Any]]]:
    """The seconds until the last is answered, and the answers."""

    async def open_connection() -> None:
        async with session.get("/healthz") as answer:
            await answer.read()

    async def ask(token: str) -> dict[str, Any]:
        async with session.post(path, json=options, headers={"Authorization": f"Bearer {token}"}) as answer:
            return dict(await answer.json())

    tokens = await _guests(session, players)
    await asyncio.gather(*(open_connection() for _ in tokens))
    began = time.perf_counter()
    answers = await asyncio.gather(*map(ask, tokens))
    seconds = time.perf_counter() - began
    if errors := Counter(answer["error"] for answer in answers if "error" in answer):
        raise SystemExit(f"Missed: {path} refused some, after {seconds:.2f} s: {dict(errors)}")
    return seconds, answers


async def _measure(url: str, players: int, seats: int, rounds: int) -> list[tuple[float, float]]:
    times = []
    options = {"playerCount": seats, "turnSeconds": 0}
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as session:
        for _ in range(rounds):
            creating, _ = await _all_at_once(session, _GAMES, options, players)
            matching, seated = await _all_at_once(session, f"{_GAMES}/match", options, players)
            sizes = Counter(Counter(game for game, _ in {(it["id"], it["seat"]) for it in seated}).values())
            if sizes != {seats: players // seats}:
                raise SystemExit(f"Missed: the numbers of games, by the seats taken, are {dict(sizes)}.")
            times.append((creating, matching))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_500, help="a multiple of 4")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    ratios = []
    with starting(["--scale=jackaroo=2"], {"PARLOUR_GAMES": "jackaroo"}) as started:
        url = LocalStack(*started).url
        for seats in (2, 4):
            times = asyncio.run(_measure(url, options.players, seats, options.rounds))
            creating, matching = map(median, zip(*times, strict=True))
            ratios.append(median(matched / created for created, matched in times))
            print(
                f"{options.players:,} players, in full games of {seats}: {matching:.2f} s, against "
                f"{creating:.2f} s for creates. The median ratio is {ratios[-1]:.2f}."
            )
    if max(ratios) > _MOST_SLOWDOWN:
        raise SystemExit(f"Missed: the limit is {_MOST_SLOWDOWN} times.")


if __name__ == "__main__":
    main()
