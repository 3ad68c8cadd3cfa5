"""`parlour bench`: how many moves a gateway and its services take, and how quickly."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from parlour_cli.commands.options import AsJson, Data, Url
from parlour_cli.errors import CommandError
from parlour_cli.printing import columns, say, say_json

if TYPE_CHECKING:
    from parlour_cli.bench.figures import Outcome

_RATE_LIMITED = (
    "The gateway's rate limit held these players back, so the figures show that limit and not its capacity. "
    "Start it with PARLOUR_RATE_LIMIT=off, or raise --think-ms."
)


def bench(
    url: Url = None,
    game: Annotated[
        str | None, typer.Option(help="An installed game.", show_default="all that are served")
    ] = None,
    players: Annotated[
        int | None, typer.Option(min=1, max=10_000, help="Each has a socket.", show_default="about 64")
    ] = None,
    seconds: Annotated[int, typer.Option(min=1, max=3_600, help="How long to measure.")] = 10,
    think_ms: Annotated[int, typer.Option(min=0, max=5_000, help="The average pause before a move.")] = 0,
    patches: Annotated[bool, typer.Option("--patches", help="Ask for updates as patches.")] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Play many games at once, and report moves a second and latency. The games stay in the log."""
    from rich.console import Console
    from rich.progress import Progress

    from parlour_cli.bench.load import allow_sockets, run_load
    from parlour_cli.bench.setups import allocate_players
    from parlour_cli.remote import Remote, served_kinds

    target = Remote.find(url, None, data).url
    served = Remote(target, None).run(served_kinds)
    if game and game not in served:
        raise typer.BadParameter(f"{game!r} is not one of {', '.join(served)}", param_hint="--game")
    shares = allocate_players(players, [game] if game else served)
    allow_sockets(sum(shares.values()))
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Taking seats", total=seconds)

        def report(elapsed: float, moves: int) -> None:
            bar.update(task, completed=elapsed, description=f"{moves:,} moves")

        outcome = Remote(target, None).run(
            lambda client: run_load(client, target, shares, seconds, think_ms / 1000, report, patches)
        )
    if as_json:
        say_json(outcome)
    else:
        say(_table(outcome))
    if "RATE_LIMITED" in outcome.total.errors:
        say([_RATE_LIMITED], err=True)
    if not outcome.total.moves:
        raise CommandError("No move was answered in that time.")


def _table(outcome: "Outcome") -> Iterator[str]:
    shown = outcome.games | ({"all": outcome.total} if len(outcome.games) > 1 else {})
    rows = [
        (
            name,
            each.players,
            f"{each.moves_per_second:,.0f}",
            each.p50_ms,
            each.p99_ms,
            ", ".join(f"{code} {count:,}" for code, count in each.errors.items()) or "none",
        )
        for name, each in shown.items()
    ]
    return columns(("Game", "Players", "Moves/s", "Median ms", "p99 ms", "Errors"), rows)
