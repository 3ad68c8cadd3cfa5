"""How fast a no-guess first click answers, what it costs other games, and how dense a board may be."""

import asyncio
import math
import os
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

import aiohttp
import ms_toollib
import typer
from rich.console import Console
from rich.table import Table

from benchmarks.local_stack import local_stack
from parlour_minesweeper.solver import no_guess
from parlour_protocol.minesweeper import LEVELS

MOST_MEDIAN_MS, MOST_P99_MS = 150, 1_000
GAMES = "/api/v1/games/minesweeper"
EXPERT = {"level": "expert", "noGuess": True}
ROW, COL = 8, 15
LOADS = {
    "nothing": None,
    "expert boards": EXPERT,
    "100x100, 2,600 mines": {"rows": 100, "cols": 100, "mines": 2_600, "noGuess": True},
    "100x100, 5,000 mines": {"rows": 100, "cols": 100, "mines": 5_000, "noGuess": True},
}
GENERATING_PLAYERS = 3
# Loads alternate in short rounds, so that a drift in the machine's speed affects them all alike.
ROUNDS = 3

app = typer.Typer(add_completion=False)


@dataclass(frozen=True)
class Player:
    session: aiohttp.ClientSession
    headers: Mapping[str, str]

    @classmethod
    async def arrive(cls, session: aiohttp.ClientSession) -> Self:
        guest = await cls(session, {}).post("/api/v1/guests", {})
        return cls(session, {"Authorization": f"Bearer {guest['token']}"})

    async def post(self, path: str, body: object, allowed: Sequence[str] = ()) -> Any:
        async with self.session.post(path, json=body, headers=self.headers) as response:
            answer = await response.json()
        if not response.ok and answer["code"] not in allowed:
            raise RuntimeError(f"{path} answered {answer}")
        return answer

    async def create(self, options: object) -> str:
        return f"{GAMES}/{(await self.post(GAMES, options))['id']}/commands"

    async def click(self, game: str, type: str) -> float:
        began = time.perf_counter()
        await self.post(game, {"type": type, "row": ROW, "col": COL})
        return time.perf_counter() - began


def percentile_ms(seconds: Sequence[float], share: float) -> float:
    return sorted(seconds)[math.ceil(share * len(seconds)) - 1] * 1000


def time_ms_toollib() -> float:
    began = time.perf_counter()
    _, is_solvable = ms_toollib.laymine_solvable(*LEVELS["expert"], ROW, COL)
    if not is_solvable:
        raise RuntimeError("ms_toollib found no board")
    return time.perf_counter() - began


async def moves_beside(mover: Player, options: object, seconds: float) -> tuple[list[float], Counter[str]]:
    """The times of one game's moves, and what came of the others' first clicks meanwhile."""
    game, times = await mover.create({"level": "expert"}), []
    others = [await Player.arrive(mover.session) for _ in range(GENERATING_PLAYERS if options else 0)]
    end = time.monotonic() + seconds

    outcomes: Counter[str] = Counter()

    async def generate(player: Player) -> None:
        click = {"type": "REVEAL", "row": ROW, "col": COL}
        while time.monotonic() < end:
            answer = await player.post(await player.create(options), click, ("TOO_DENSE", "UNAVAILABLE"))
            outcomes[answer.get("code", "laid")] += 1

    generating = asyncio.gather(*map(generate, others))
    while time.monotonic() < end:
        times.append(await mover.click(game, "FLAG"))
        await asyncio.sleep(0.005)
    await generating
    return times, outcomes


async def measure(url: str, boards: int, seconds: float) -> tuple[list[float], dict[str, list[float]]]:
    """Our first clicks, and every series by its name in the report."""
    async with aiohttp.ClientSession(url) as session:
        player = await Player.arrive(session)
        # The worker process may still be starting.
        await player.click(await player.create(EXPERT), "REVEAL")
        ours, theirs = [], []
        for _ in range(boards):
            ours.append(await player.click(await player.create(EXPERT), "REVEAL"))
            theirs.append(time_ms_toollib())
        moves: dict[str, list[float]] = {name: [] for name in LOADS}
        outcomes: dict[str, Counter[str]] = {name: Counter() for name in LOADS}
        for name, options in [*LOADS.items()] * ROUNDS:
            times, count = await moves_beside(player, options, seconds / ROUNDS)
            moves[name] += times
            outcomes[name] += count
    return ours, {
        "Expert first click, over HTTP": ours,
        "ms_toollib.laymine_solvable, in process": theirs,
        **{f"A move beside {name} {dict(outcomes[name]) or ''}": times for name, times in moves.items()},
    }


@app.command()
def latency(
    boards: Annotated[int, typer.Option(min=1, help="Expert boards from each generator.")] = 300,
    seconds: Annotated[float, typer.Option(min=1, help="For moves beside each load.")] = 6,
) -> None:
    """Starts a stack of its own. Fails if the first click misses its median or its p99."""
    with local_stack() as stack:
        ours, series = asyncio.run(measure(stack.url, boards, seconds))
    caption = f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
    table = Table("", "Samples", "Median, ms", "p99, ms", caption=caption)
    for name, times in series.items():
        table.add_row(name, str(len(times)), *(f"{percentile_ms(times, at):.1f}" for at in (0.5, 0.99)))
    Console().print(table)
    if percentile_ms(ours, 0.5) > MOST_MEDIAN_MS or percentile_ms(ours, 0.99) > MOST_P99_MS:
        Console(stderr=True).print(f"Over a median of {MOST_MEDIAN_MS} ms or a p99 of {MOST_P99_MS} ms.")
        raise typer.Exit(1)


@app.command()
def densities(
    seeds: Annotated[int, typer.Option(min=1, help="Boards of each size and density.")] = 10,
) -> None:
    """How many seeds give a board from a click in the middle. The same on any machine."""
    shares = (20, 25, 30, 35, 40, 50)
    table = Table("Board", *(f"{share}% mines" for share in shares), caption=f"Laid, of {seeds}")
    for rows, cols in ((9, 9), (16, 30), (50, 50), (100, 100)):
        start, counts = rows // 2 * cols + cols // 2, []
        for mines in (rows * cols * share // 100 for share in shares):
            layouts = (no_guess.lay(rows, cols, mines, start, f"{seed:064x}", ()) for seed in range(seeds))
            counts.append(str(sum(layout is not None for layout in layouts)))
        table.add_row(f"{rows}x{cols}", *counts)
    Console().print(table)


if __name__ == "__main__":
    app()
