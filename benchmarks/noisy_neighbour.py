"""What games that bots play for ever cost other players: python -m benchmarks.noisy_neighbour

With the default limits, guests start boards games that cannot end, as many as each may, and resign from them.
Another player's rolls are timed before that, with those games left alone, and with the guests subscribed.
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from statistics import median

import aiohttp

from benchmarks.local_stack import LocalStack, local_stack
from benchmarks.long_game import Game
from parlour_cli.bench.connection import Connection, connected
from parlour_client import Client

_MOST_SLOWDOWN = 1.5
_ENDLESS = {"botDelayMs": 0, "turnSeconds": 0, "startingCash": 10**9, "maxRounds": None}
# Both keep a player within the rate limit.
_PAUSE_SECONDS, _GAMES_A_GUEST = 0.08, 50


async def _median_roll(session: aiohttp.ClientSession, rolls: int) -> float:
    game, times = await Game(session).open(), []
    for _ in range(rolls):
        times.append(await game.roll())
        await asyncio.sleep(_PAUSE_SECONDS)
    return median(times)


async def _read_for_ever(connection: Connection) -> None:
    while True:
        await connection.wait_for_update()


async def _measure(stack: LocalStack, games: int, rolls: int) -> dict[str, float]:
    async with AsyncExitStack() as held:
        session = await held.enter_async_context(aiohttp.ClientSession(stack.url, raise_for_status=True))
        client = await held.enter_async_context(Client(stack.url))
        medians = {"alone": await _median_roll(session, rolls)}
        started: dict[Connection, list[str]] = {}
        for number in range(games):
            if number % _GAMES_A_GUEST == 0:
                token = (await client.guest()).token
                guest = await held.enter_async_context(connected(session, stack.url, token))
            await guest.create("boards", _ENDLESS)
            for command in ("ADD_BOT", "ADD_BOT", "START", "RESIGN"):
                await guest.send({"type": command})
            started.setdefault(guest, []).append(guest.game.id)
        medians["beside games left alone"] = await _median_roll(session, rolls)
        for guest, ids in started.items():
            for game in ids:
                await guest.subscribe("boards", game)
        async with asyncio.TaskGroup() as group:
            reading = [group.create_task(_read_for_ever(guest)) for guest in started]
            medians["beside watched games"] = await _median_roll(session, rolls)
            for task in reading:
                task.cancel()
        return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=70)
    parser.add_argument("--rolls", type=int, default=150)
    options = parser.parse_args()
    with local_stack({"PARLOUR_RATE_LIMIT": "on"}) as stack:
        medians = asyncio.run(_measure(stack, options.games, options.rolls))
    for name, ms in medians.items():
        print(f"A roll {name}: median {ms:.2f} ms, {ms / medians['alone']:.2f} times the usual")
    if max(medians.values()) > _MOST_SLOWDOWN * medians["alone"]:
        raise SystemExit(f"Missed: the limit is {_MOST_SLOWDOWN} times.")


if __name__ == "__main__":
    main()
