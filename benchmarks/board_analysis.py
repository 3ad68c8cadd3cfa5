"""How long a 625-square analysis takes, and what other games feel of it. Needs a running Parlour."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Awaitable, Callable
from typing import Annotated

import aiohttp
import typer

from parlour_boards.design.templates import template
from parlour_cli.commands.options import Data, Url
from parlour_cli.printing import columns, say
from parlour_cli.remote import Remote
from parlour_client import Client
from parlour_protocol.boards.actions import MAX_POSITIONS, MAX_SIZE
from parlour_protocol.boards.definition import BoardFile, Position

MOST_SECONDS = 2
# Two players at this pace stay inside the default rate limits.
PAUSE = 0.04
MOVES: dict[str, dict[str, object]] = {
    "minesweeper": {"type": "FLAG", "row": 0, "col": 0},
    "boards": {"type": "CHAT", "text": "Still here"},
}

Move = Callable[[], Awaitable[None]]

app = typer.Typer(add_completion=False)


def largest_board() -> BoardFile:
    """The classic track over and over, with its cards, its jails and a city for every street."""
    classic = template("classic")
    streets = {city.id: city for city in classic.cities}
    originals = {tile.id: tile for tile in classic.tiles}
    tiles, cities, positions = [], [], []
    for place, original in zip(range(MAX_POSITIONS), itertools.cycle(classic.positions)):
        number, street = place + 1, streets.get(original.city_id or 0)
        tiles.append(
            originals[street.tile_id if street else original.tile_id or 0].model_copy(update={"id": number})
        )
        if street:
            cities.append(street.model_copy(update={"id": number, "tile_id": number}))
        positions.append(
            Position(position=place, city_id=number) if street else Position(position=place, tile_id=number)
        )
    return BoardFile(
        name="Benchmark", size=MAX_SIZE, decks=classic.decks, tiles=tiles, cities=cities, positions=positions
    )


async def new_game(session: aiohttp.ClientSession, url: str, kind: str) -> Move:
    async with Client(url) as client:
        headers = {"Authorization": f"Bearer {(await client.guest()).token}"}
    async with session.post(f"{url}/api/v1/games/{kind}", json={}, headers=headers) as created:
        commands = f"{url}/api/v1/games/{kind}/{(await created.json())['id']}/commands"

    async def move() -> None:
        async with session.post(commands, json=MOVES[kind], headers=headers) as answer:
            await answer.read()

    return move


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def repeat(move: Move, seconds: float) -> list[float]:
    end, times = time.perf_counter() + seconds, []
    while time.perf_counter() < end:
        times.append(await timed(move()))
        await asyncio.sleep(PAUSE)
    return times


async def analyse(client: Client, board: int, seconds: float) -> list[float]:
    end, times = time.perf_counter() + seconds, list[float]()
    while time.perf_counter() < end:
        # A new version each time, or the answer would come from the cache.
        await client.boards.change(board, description=str(len(times)))
        times.append(await timed(client.boards.analyse(board)))
    return times


async def measure(client: Client, url: str, seconds: float) -> dict[str, list[float]]:
    await client.guest("Benchmark")
    board = (await client.boards.import_file(largest_board().to_json())).boards[0].board.id or 0
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        moves = [await new_game(session, url, kind) for kind in MOVES]
        quiet = await asyncio.gather(*(repeat(move, seconds) for move in moves))
        analyses, *busy = await asyncio.gather(
            analyse(client, board, seconds), *(repeat(move, seconds) for move in moves)
        )
    await client.boards.delete(board)
    results = {"analysis": analyses}
    for kind, alone, meanwhile in zip(MOVES, quiet, busy, strict=True):
        results |= {f"{kind} command, alone": alone, f"{kind} command, meanwhile": meanwhile}
    return results


def summary(times: list[float]) -> list[str]:
    figures = (statistics.median(times), sorted(times)[int(0.95 * len(times))], max(times))
    return [str(len(times)), *(f"{1000 * figure:.1f}" for figure in figures)]


@app.command()
def main(
    seconds: Annotated[float, typer.Option(min=1, max=60, help="The length of each of the two phases.")] = 8,
    url: Url = None,
    data: Data = None,
) -> None:
    """Times two games' commands, first alone and then while analyses run back to back."""
    remote = Remote.find(url, "", data)
    results = remote.run(lambda client: measure(client, remote.url.rstrip("/"), seconds))
    rows = ((name, *summary(times)) for name, times in results.items())
    say(columns(("Request", "Count", "Median ms", "95% ms", "Slowest ms"), rows))
    if max(results["analysis"]) > MOST_SECONDS:
        say([f"An analysis took over {MOST_SECONDS} s."], err=True)
        raise typer.Exit(1)


if __name__ == "__main__":
    app()
