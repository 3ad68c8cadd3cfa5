"""`serve` and `migrate`: the single steps that a deployment is made of."""

import gc
import os
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from parlour_cli.commands.options import Data
from parlour_cli.errors import CommandError

app = typer.Typer()


@app.command()
def serve(name: Annotated[str, typer.Argument(help="gateway, or the kind of a deployed game.")]) -> None:
    """Run one process, with its settings taken from PARLOUR_* variables."""
    # Importing makes no garbage, and a fifth of its time would go on looking for some.
    gc.disable()
    from parlour_engine import plugins

    _require_one_of(["gateway", *plugins.deployed_kinds()], name)
    if name == "gateway":
        from parlour_gateway.main import main

        run = partial(main, plugins.deployed_games())
    else:
        from parlour_engine.runtime.serving import serve_game

        run = partial(serve_game, plugins.load(name))
    gc.freeze()
    gc.enable()
    run()


@app.command()
def migrate(
    service: Annotated[str | None, typer.Argument(help="Only this one of the deployed games.")] = None,
    data: Data = None,
) -> None:
    """Upgrade the schemas in PARLOUR_DATABASE_URL, or else those of the running `parlour up`.

    Also sets up a login for the analyst and each service that has a PARLOUR_<NAME>_DATABASE_PASSWORD.
    """
    from parlour_cli.local.folder import DataFolder
    from parlour_cli.schemas import grant, upgrade
    from parlour_engine import plugins
    from parlour_migrations import logins

    kinds = plugins.deployed_kinds()
    if service is not None:
        _require_one_of(kinds, service)
    games = [plugins.load(service)] if service else plugins.deployed_games().values()
    database_url = os.environ.get("PARLOUR_DATABASE_URL")
    if not database_url:
        running = DataFolder.at(data).running()
        if running is None:
            raise CommandError("No database to migrate. Set PARLOUR_DATABASE_URL, or start `parlour up`.")
        database_url = running.status.database_url
    for game in games:
        upgrade(database_url, game)
        typer.echo(f"The {game.kind} schema is up to date.")
    passwords = logins.passwords_in(os.environ, kinds)
    for warning in grant(database_url, passwords, kinds):
        typer.echo(f"Warning: {warning}", err=True)
    for holder in passwords:
        typer.echo(f"The login {logins.role_of(holder)} is ready.")


def _require_one_of(names: Sequence[str], name: str) -> None:
    if name not in names:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(names)}")
