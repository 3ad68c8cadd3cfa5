"""`up`, `status` and `token`: the whole stack on this machine."""

import os
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

import typer

from parlour_cli.commands.options import Data
from parlour_cli.errors import CommandError
from parlour_protocol.subjects import PLAYERS

app = typer.Typer()

# Far more than one machine has use for, and few enough that a slip of the finger does not exhaust it.
MAX_REPLICAS = 64


class Role(StrEnum):
    ANALYST = "analyst"
    ADMIN = "admin"
    BACKEND = "backend"


@app.command()
def up(
    port: Annotated[
        int,
        typer.Option(envvar="PARLOUR_PORT", min=0, max=65535, help="The public port; 0 picks a free one."),
    ] = 8080,
    host: Annotated[str, typer.Option(envvar="PARLOUR_HOST", help="The address to listen on.")] = "127.0.0.1",
    data: Data = None,
    scale: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=COUNT", help="Replicas of a service or the gateway. players may have 0."),
    ] = None,
) -> None:
    """Run Postgres, NATS, the services and the gateway, until Ctrl-C."""
    from parlour_cli.local.folder import DataFolder
    from parlour_cli.local.launcher import launch
    from parlour_engine.plugins import deployed_games

    launch(DataFolder.at(data), host, port, _replicas(deployed_games(), scale or []))


@app.command()
def status(
    data: Data = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with the servers' passwords.")] = False,
) -> None:
    """Show the address and the processes of a running `parlour up`."""
    from rich.console import Console
    from rich.table import Table

    from parlour_cli.local.folder import DataFolder

    running = DataFolder.at(data).require_running().status
    if as_json:
        typer.echo(running.model_dump_json(by_alias=True, exclude_none=True, indent=2))
        return
    table = Table("Process", "PID", "Own address", box=None, pad_edge=False)
    for process in running.processes:
        table.add_row(process.name, str(process.pid), process.url)
    typer.echo(f"Parlour is running at {running.url}\n")
    Console(markup=False).print(table)


@app.command()
def token(role: Role, data: Data = None) -> None:
    """Print the bearer token of the analyst, the administrator or a backend."""
    from parlour_cli.local.folder import DataFolder

    folder = DataFolder.at(data)
    variable = f"PARLOUR_{role.upper()}_TOKEN"
    running = folder.running()
    if running is None and os.environ.get(variable):
        typer.echo(os.environ[variable])
        return
    tokens = running or folder.stored_secrets()
    found = getattr(tokens, f"{role}_token", None)
    if not found:
        raise CommandError(f"{folder.path} has no tokens yet. Run `parlour up` first, or set {variable}.")
    typer.echo(found)


def _replicas(kinds: Iterable[str], scale: list[str]) -> dict[str, int]:
    replicas = dict.fromkeys((*kinds, PLAYERS, "gateway"), 1)
    for entry in scale:
        name, _, count = entry.partition("=")
        if name not in replicas:
            raise typer.BadParameter(f"{name!r} is not one of {', '.join(replicas)}", param_hint="--scale")
        least = 0 if name == PLAYERS else 1
        if count not in map(str, range(least, MAX_REPLICAS + 1)):
            raise typer.BadParameter(
                f"{entry!r} needs a count from {least} to {MAX_REPLICAS}, as in {name}=2",
                param_hint="--scale",
            )
        replicas[name] = int(count)
    return {name: count for name, count in replicas.items() if count}
