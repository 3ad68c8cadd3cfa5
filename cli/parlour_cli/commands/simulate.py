"""`parlour simulate`: bots play whole games, with no server."""

from pathlib import Path
from typing import Annotated

import typer

from parlour_cli.commands.options import AsJson
from parlour_cli.errors import CommandError
from parlour_cli.parallel import MOST_JOBS, WorkerDied, cores
from parlour_cli.printing import plain, say, say_json
from parlour_engine.simulation.seeds import MOST_GAMES, seeds_of_run

_MOST_MOVE_SECONDS = 86_400


def simulate(
    kind: Annotated[str, typer.Argument(help="An installed game.")],
    games: Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same games.")] = 0,
    options: Annotated[
        str | None, typer.Option(metavar="JSON", help="The game's options, as in the API.")
    ] = None,
    board: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A board, in any file that can be imported.")
    ] = None,
    board_number: Annotated[int | None, typer.Option(min=1, help="Which, if the file has several.")] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="MEANING:COLUMN", help="As for `boards import`. Repeatable."),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Each is default, random or module:function. They move round a seat each game.",
            show_default="default",
        ),
    ] = None,
    seats: Annotated[
        int | None, typer.Option(min=1, help="How many play.", show_default="from the options or the bots")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MOST_JOBS, help="Processes.", show_default="one a core")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="An export: .ndjson, .csv or .parquet."),
    ] = None,
    max_moves: Annotated[
        int | None, typer.Option(min=1, help="A longer game has stalled.", show_default="100,000")
    ] = None,
    move_seconds: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=_MOST_MOVE_SECONDS,
            help="So has one with a slower move; 0 is no limit.",
            show_default="60",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play, with no server, and show who wins. Exits with 1 if a game stalls or raises."""
    from parlour_cli.exports.progress import progress
    from parlour_cli.local.stopping import StopSignals
    from parlour_cli.simulation import results
    from parlour_cli.simulation.request import Request
    from parlour_cli.simulation.running import Run

    request = Request(kind, options, board, board_number, mapping or (), bots, seats, max_moves, move_seconds)
    recipe = request.recipe()
    recipe.plan()  # A bot that cannot be loaded is refused before any work begins.
    if output and board and output.exists() and output.samefile(board):
        raise CommandError(f"{output} is the board. Give --output another name.")
    say((f"warning: {warning}" for warning in recipe.setup.warnings), err=True)
    run = Run(recipe, seeds_of_run(seed, games))
    stop = StopSignals()
    try:
        with progress(f"Playing {kind}", games, unit="games") as report:

            def show(played: int) -> None:
                stop.check()
                report(played, f"{run.failed:,} did not end" if run.failed else "")

            run.play(jobs or cores(), output, show)
    except KeyboardInterrupt:
        say(results.failures(run, request), err=True)
        unwritten = f", so {output} was not written" if output else ""
        say([f"Stopped after {run.summary.games + run.failed:,} of {games:,} games{unwritten}."], err=True)
        raise typer.Exit(130) from None
    except WorkerDied as error:
        again = request.command_line(error.task[0], len(error.task))
        raise CommandError(plain(f"{error} To repeat its games: {again}")) from None
    if as_json:
        say_json(results.document(run, request))
    else:
        say(results.tables(run))
        if run.events:
            say(["", f"Wrote {run.events:,} events to {output}."])
    if run.failed:
        say(results.failures(run, request), err=True)
        left_out = "They are left out" if run.summary.games else "Nothing was counted or written"
        raise CommandError(f"{run.failed:,} of {games:,} games did not end. {left_out}.")
