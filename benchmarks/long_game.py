"""Whether a long property-trading game answers as fast as a new one, and how soon it loads cold."""

import asyncio
import time
from statistics import median, quantiles
from typing import Annotated, Any, Self

import aiohttp
import typer
from rich.console import Console
from rich.table import Table

from benchmarks.local_stack import LocalStack, local_stack

MOST_COLD_MS = 50
# A long game has more property to show, so its answers are larger, whatever its history costs.
MOST_SLOWDOWN = 1.25
# After so many timed rolls a game is no longer new, and another is opened.
ROLLS_WHILE_NEW = 10

app = typer.Typer(add_completion=False)


class Game:
    """Two players, too rich to go bankrupt, who take the first legal command, over HTTP."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._tokens: list[str] = []
        self._path = "/api/v1/games/boards"
        self.snapshot: Any = None

    async def open(self, **options: Any) -> Self:
        self._tokens = [(await self.ask("/api/v1/guests", {}))["token"] for _ in range(2)]
        options |= {"startingCash": 10**9, "maxRounds": None, "turnSeconds": 0}
        self._path += "/" + (await self.ask(self._path, options))["id"]
        for seat, command in ((1, "JOIN"), (1, "READY"), (0, "START")):
            self.snapshot = await self.ask(f"{self._path}/commands", {"type": command}, seat)
        return self

    async def ask(self, path: str, body: Any = None, seat: int = 0) -> Any:
        headers = {"Authorization": f"Bearer {self._tokens[seat]}"} if self._tokens else {}
        method = "GET" if body is None else "POST"
        async with self._session.request(method, path, json=body, headers=headers) as response:
            return await response.json()

    async def roll(self) -> float:
        """Plays up to and including the next roll, and gives the milliseconds that the roll took."""
        while (view := self.snapshot["view"])["phase"] != "roll":
            await self._send(self.snapshot["legal"][0], view["waitingFor"])
        return await self._send({"type": "ROLL"}, view["waitingFor"])

    async def read(self) -> float:
        began = time.perf_counter()
        if (await self.ask(self._path))["version"] != self.snapshot["version"]:
            raise RuntimeError("The game was read at another version than it was left at.")
        return 1000 * (time.perf_counter() - began)

    async def _send(self, command: Any, seat: int) -> float:
        began = time.perf_counter()
        self.snapshot = await self.ask(f"{self._path}/commands", command, seat)
        return 1000 * (time.perf_counter() - began)


async def measure(stack: LocalStack, events: int, rolls: int, restarts: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"new": [], "long": [], "cold": []}
    async with aiohttp.ClientSession(stack.url, raise_for_status=True) as session:
        long = await Game(session).open()
        while long.snapshot["version"] < events:
            await long.roll()
        # By turns, so that whatever else the machine is doing slows both alike.
        for number in range(rolls):
            if number % ROLLS_WHILE_NEW == 0:
                new = await Game(session).open()
            times["new"].append(await new.roll())
            times["long"].append(await long.roll())
        quick = await long.ask("/api/v1/boards", {"name": "Another", "template": "quick"})
        other = await Game(session).open(boardId=quick["board"]["id"])
        for _ in range(restarts):
            await long.roll()
            await asyncio.to_thread(stack.restart, "boards")
            # A game on another board opens the new process's connections, and caches nothing of this one.
            await other.read()
            times["cold"].append(await long.read())
    return times


@app.command()
def main(
    events: Annotated[int, typer.Option(min=1, max=1_000_000, help="The long game's length.")] = 10_000,
    rolls: Annotated[int, typer.Option(min=2, max=10_000, help="Timed rolls in each kind of game.")] = 300,
    restarts: Annotated[int, typer.Option(min=2, max=100, help="Cold loads, each by a new process.")] = 5,
) -> None:
    """Times whole HTTP requests to a stack of its own, and judges by the medians."""
    with local_stack() as stack:
        times = asyncio.run(measure(stack, events, rolls, restarts))
    table = Table("Milliseconds", "Samples", "Median", "90th percentile", "Slowest")
    titles = ("A roll in a new game", f"A roll after {events} events", "The first read after a restart")
    for title, each in zip(titles, times.values(), strict=True):
        figures = (median(each), quantiles(each, n=10, method="inclusive")[-1], max(each))
        table.add_row(title, str(len(each)), *(f"{figure:.1f}" for figure in figures))
    slowdown, console = median(times["long"]) / median(times["new"]), Console()
    console.print(table, f"A roll in the long game takes {slowdown:.2f} times as long.")
    if slowdown > MOST_SLOWDOWN or median(times["cold"]) >= MOST_COLD_MS:
        Console(stderr=True).print(f"The limits are {MOST_SLOWDOWN} times, and {MOST_COLD_MS} ms cold.")
        raise typer.Exit(1)


if __name__ == "__main__":
    app()
