"""Wires the command groups into `parlour`."""

import typer

from parlour_cli.commands import local, processes
from parlour_cli.errors import CommandError

# Rich's tracebacks can show local variables, and ours hold passwords.
app = typer.Typer(
    help="Host turn-based games.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.add_typer(local.app)
app.add_typer(processes.app)


def main() -> None:
    try:
        app(prog_name="parlour")
    except CommandError as error:
        raise SystemExit(f"parlour: {error}") from None
