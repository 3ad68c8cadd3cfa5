"""Whether the leaderboard slows down as players join it: python -m benchmarks.leaderboard

Two stacks are filled by SQL, with few players and with many, and are then asked in turn over HTTP.
"""

import argparse
import asyncio
import time
from statistics import median

import aiohttp
import asyncpg

from benchmarks.crowd import owners
from benchmarks.filled_tables import FILL
from benchmarks.local_stack import LocalStack, local_stack

_MOST_SLOWDOWN = 1.5
_SHOWN = 10


async def _fill(stack: LocalStack, players: int) -> None:
    await owners(stack.url, 1)
    url = stack.running.status.database_url
    database = await asyncpg.connect(url, server_settings={"search_path": "minesweeper"})
    try:
        await database.execute(FILL.format(rows=players))
    finally:
        await database.close()


async def _measure(stacks: dict[int, LocalStack], requests: int) -> list[float]:
    await asyncio.gather(*(_fill(stack, players) for players, stack in stacks.items()))
    times: dict[int, list[float]] = {players: [] for players in stacks}
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        for _ in range(requests):
            for players, stack in stacks.items():
                began = time.perf_counter()
                url = f"{stack.url}/api/v1/leaderboards/minesweeper/beginner?limit={_SHOWN}"
                async with session.get(url) as answer:
                    entries = (await answer.json())["entries"]
                times[players].append(1000 * (time.perf_counter() - began))
                if len(entries) != min(players, _SHOWN):
                    raise RuntimeError(f"The leaderboard has {len(entries)} entries.")
    return [*map(median, times.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs=2, default=[1, 200_000])
    parser.add_argument("--requests", type=int, default=200)
    options = parser.parse_args()
    settings = {"PARLOUR_GAMES": "minesweeper"}
    with local_stack(settings) as one, local_stack(settings) as other:
        few, many = asyncio.run(
            _measure(dict(zip(options.players, (one, other), strict=True)), options.requests)
        )
    print("Median with {:,} and {:,} players: {:.2f} and {:.2f} ms.".format(*options.players, few, many))
    if many > _MOST_SLOWDOWN * few:
        raise SystemExit(f"Missed: the limit is {_MOST_SLOWDOWN} times.")


if __name__ == "__main__":
    main()
