"""A bounded run of many tables.

Each player is a guest with a subscribed socket, who sends a move only after the answer to their last. The
clock starts once every table is seated. A move's latency runs from sending it to its RESULT, which follows
the player's own UPDATE. Setting a game up is not a move, and nor is a refused attempt, which is an error.
"""

import asyncio
import resource
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from parlour_cli.bench.figures import Figures, Outcome, Tally
from parlour_cli.bench.habits import HABITS
from parlour_cli.bench.line import many_connections
from parlour_cli.bench.table import Table
from parlour_cli.errors import CommandError
from parlour_client import Client

_SEATING_SECONDS = 15
_REPORT_SECONDS = 0.25
_SPARE_FILES = 256


def share_out(players: int, game: str | None) -> dict[str, int]:
    """With no `game`, about a third play each, and whoever would lack an opponent plays Minesweeper."""
    if game:
        if players % HABITS[game].seats:
            raise CommandError(f"Tables of {game} seat two, so --players must be even.")
        return {game: players}
    if players < 5:
        raise CommandError("All three games need at least 5 players. Raise --players, or choose a --game.")
    paired = 2 * max(1, players // 6)
    return {"minesweeper": players - 2 * paired, "jackaroo": paired, "boards": paired}


def allow_sockets(count: int) -> None:
    """Raises this process's limit on open files, which its children inherit."""
    wanted = count + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):
            raise CommandError(f"{count} sockets need {wanted} open files. Raise `ulimit -Hn`.") from None


async def run_load(
    client: Client,
    url: str,
    players: Mapping[str, int],
    seconds: float,
    think_seconds: float = 0,
    report: Callable[[float, int], None] = lambda _seconds, _moves: None,
) -> Outcome:
    tallies = {kind: Tally() for kind in players}
    tables = []
    for kind, count in players.items():
        for _ in range(count // HABITS[kind].seats):
            tokens = [(await client.guest("Bench")).token for _ in range(HABITS[kind].seats)]
            tables.append(Table(kind, tokens, think_seconds, tallies[kind]))
    async with many_connections() as session, asyncio.TaskGroup() as group:
        playing = [group.create_task(table.play(session, url)) for table in tables]
        with suppress(TimeoutError):
            async with asyncio.timeout(_SEATING_SECONDS):
                for table in tables:
                    await table.seated.wait()
        for tally in tallies.values():
            tally.latencies.clear()
        began = time.perf_counter()
        while (elapsed := time.perf_counter() - began) < seconds:
            report(elapsed, sum(tally.latencies.total() for tally in tallies.values()))
            await asyncio.sleep(min(_REPORT_SECONDS, seconds - elapsed))
        outcome = Outcome(
            seconds=round(elapsed, 2),
            games={kind: Figures.of(tallies[kind], count, elapsed) for kind, count in players.items()},
            total=Figures.of(Tally.of_all([*tallies.values()]), sum(players.values()), elapsed),
        )
        for task in playing:
            task.cancel()
    return outcome
