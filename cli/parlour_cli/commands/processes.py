"""`serve` and `migrate`: the single steps that a deployment is made of."""

import gc
import importlib
import os
from collections.abc import Sequence
from typing import Annotated

import typer

from parlour_cli.commands.options import Data
from parlour_cli.errors import CommandError
from parlour_protocol.services import SERVICES

app = typer.Typer()

PROCESSES = ("gateway", *SERVICES)


@app.command()
def serve(name: Annotated[str, typer.Argument(help=f"One of: {', '.join(PROCESSES)}.")]) -> None:
    """Run one process, with its settings taken from PARLOUR_* variables."""
    _require_one_of(PROCESSES, name)
    # Importing makes no garbage, and a fifth of its time would go on looking for some.
    gc.disable()
    process = importlib.import_module(f"parlour_{name}.main")
    gc.freeze()
    gc.enable()
    process.main()


@app.command()
def migrate(
    service: Annotated[str | None, typer.Argument(help=f"Only one of: {', '.join(SERVICES)}.")] = None,
    data: Data = None,
) -> None:
    """Upgrade the schemas in PARLOUR_DATABASE_URL, or else those of the running `parlour up`.

    Also sets up a login for the analyst and each service that has a PARLOUR_<NAME>_DATABASE_PASSWORD.
    """
    from parlour_cli.local.folder import DataFolder
    from parlour_cli.schemas import grant, upgrade
    from parlour_migrations import logins

    if service is not None:
        _require_one_of(SERVICES, service)
    database_url = os.environ.get("PARLOUR_DATABASE_URL")
    if not database_url:
        running = DataFolder.at(data).running()
        if running is None:
            raise CommandError("No database to migrate. Set PARLOUR_DATABASE_URL, or start `parlour up`.")
        database_url = running.status.database_url
    for name in [service] if service else SERVICES:
        upgrade(database_url, name)
        typer.echo(f"The {name} schema is up to date.")
    passwords = logins.passwords_in(os.environ)
    for warning in grant(database_url, passwords):
        typer.echo(f"Warning: {warning}", err=True)
    for holder in passwords:
        typer.echo(f"The login {logins.role_of(holder)} is ready.")


def _require_one_of(names: Sequence[str], name: str) -> None:
    if name not in names:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(names)}")
