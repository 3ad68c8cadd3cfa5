"""A load run: many games at once, for a fixed time.

Each player is a guest with a subscribed socket, who sends a move only after the answer to their last. The
clock starts once every player is seated. A move's latency runs from sending it to its RESULT, which follows
the player's own UPDATE. Setting a game up is not a move, and nor is a refused attempt, which is an error.
"""

import asyncio
import resource
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from parlour_cli.bench.connection import many_connections
from parlour_cli.bench.figures import Figures, MoveRecorder, Outcome
from parlour_cli.bench.player_group import PlayerGroup
from parlour_cli.bench.setups import TableSetup
from parlour_cli.errors import CommandError
from parlour_client import Client

_SEATING_SECONDS = 15
_REPORT_SECONDS = 0.25
_SPARE_FILES = 256


def allow_sockets(count: int) -> None:
    """Raises this process's limit on open files, which its children inherit."""
    needed = count + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < needed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
        except (ValueError, OSError):
            raise CommandError(f"{count} sockets need {needed} open files. Raise `ulimit -Hn`.") from None


async def run_load(
    client: Client,
    url: str,
    players: Mapping[str, int],
    seconds: float,
    think_seconds: float = 0,
    report: Callable[[float, int], None] = lambda _seconds, _moves: None,
    patches: bool = False,
) -> Outcome:
    recorders = {kind: MoveRecorder() for kind in players}
    player_groups = []
    for kind, count in players.items():
        setup = TableSetup.of(kind)
        for _ in range(count // setup.seats):
            tokens = [(await client.guest("Bench")).token for _ in range(setup.seats)]
            player_groups.append(PlayerGroup(setup, tokens, think_seconds, recorders[kind], patches))
    async with many_connections() as session, asyncio.TaskGroup() as group:
        playing = [group.create_task(player_group.play(session, url)) for player_group in player_groups]
        with suppress(TimeoutError):
            async with asyncio.timeout(_SEATING_SECONDS):
                for player_group in player_groups:
                    await player_group.seated.wait()
        for recorder in recorders.values():
            recorder.latencies.clear()
        began = time.perf_counter()
        while (elapsed := time.perf_counter() - began) < seconds:
            report(elapsed, sum(recorder.latencies.total() for recorder in recorders.values()))
            await asyncio.sleep(min(_REPORT_SECONDS, seconds - elapsed))
        outcome = Outcome(
            seconds=round(elapsed, 2),
            games={kind: Figures.of(recorders[kind], count, elapsed) for kind, count in players.items()},
            total=Figures.of(MoveRecorder.of_all([*recorders.values()]), sum(players.values()), elapsed),
        )
        for task in playing:
            task.cancel()
    return outcome
