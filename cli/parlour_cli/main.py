"""Wires the command groups into `parlour`."""

import typer

from parlour_cli.commands import (
    admin,
    bench,
    boards,
    dataset,
    events,
    local,
    new,
    processes,
    projections,
    replay,
    report,
    simulate,
)
from parlour_cli.errors import CommandError
from parlour_engine.errors import PluginError

# Rich's tracebacks can show local variables, and ours hold passwords.
app = typer.Typer(
    help="Host turn-based games.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.add_typer(local.app)
app.add_typer(processes.app)
app.add_typer(admin.app, name="admin")
app.add_typer(boards.app, name="boards")
app.add_typer(events.app, name="events")
app.add_typer(projections.app, name="projections")
app.command()(new.new)
app.command()(replay.replay)
app.command()(replay.verify)
app.command()(dataset.dataset)
app.command()(simulate.simulate)
app.command()(report.report)
app.command()(bench.bench)


def main() -> None:
    _run(app, "parlour")


def seed_board() -> None:
    """`parlour boards seed`, under the name that Broke.io's scripts call."""
    alone = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    alone.command()(boards.seed)
    _run(alone, "brokeio_seed_board")


def _run(command: typer.Typer, name: str) -> None:
    try:
        command(prog_name=name)
    except (CommandError, PluginError) as error:
        raise SystemExit(f"{name}: {error}") from None
