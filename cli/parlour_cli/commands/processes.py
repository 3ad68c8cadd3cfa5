"""`serve` and `migrate`: the single steps that a deployment is made of."""

import gc
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

import typer

from parlour_cli.commands.options import Data
from parlour_cli.errors import CommandError
from parlour_protocol.subjects import PLAYERS

app = typer.Typer()


@app.command()
def serve(name: Annotated[str, typer.Argument(help="gateway, players, or a deployed game.")]) -> None:
    """Run one process, with its settings taken from PARLOUR_* variables."""
    # Importing makes no garbage, and a fifth of its time would go on looking for some.
    gc.disable()
    run = _program(name)
    gc.freeze()
    gc.enable()
    run()


def _program(name: str) -> Callable[[], None]:
    """Imports only what this one process needs."""
    if name == PLAYERS:
        import parlour_players.main

        return parlour_players.main.main
    from parlour_engine import plugins

    _require_one_of(["gateway", *plugins.deployed_kinds(), PLAYERS], name)
    if name == "gateway":
        from parlour_gateway.main import main

        return partial(main, plugins.deployed_games())
    from parlour_engine.runtime.serving import serve_game

    return partial(serve_game, plugins.load(name))


@app.command()
def migrate(
    service: Annotated[str | None, typer.Argument(help="Only players, or this deployed game.")] = None,
    data: Data = None,
) -> None:
    """Upgrade the schemas in PARLOUR_DATABASE_URL, or else those of the running `parlour up`.

    Also sets up a login for the analyst and each service that has a PARLOUR_<NAME>_DATABASE_PASSWORD.
    """
    from parlour_cli.local.folder import DataFolder
    from parlour_cli.schemas import grant, upgrade
    from parlour_engine import plugins
    from parlour_migrations import logins

    services = [*plugins.deployed_kinds(), PLAYERS]
    if service is not None:
        _require_one_of(services, service)
    chosen = [service] if service else [*plugins.deployed_games(), PLAYERS]
    database_url = os.environ.get("PARLOUR_DATABASE_URL")
    if not database_url:
        running = DataFolder.at(data).running()
        if running is None:
            raise CommandError("No database to migrate. Set PARLOUR_DATABASE_URL, or start `parlour up`.")
        database_url = running.status.database_url
    passwords = logins.passwords_in(os.environ, services)
    for name in chosen:
        try:
            upgrade(database_url, name)
        except CommandError as error:
            # A deployment that does not ask for the players service may have no right to make its schema.
            if name != PLAYERS or service or PLAYERS in passwords:
                raise
            typer.echo(f"Warning: the players service cannot run. {error}", err=True)
        else:
            typer.echo(f"The {name} schema is up to date.")
    for warning in grant(database_url, passwords, services):
        typer.echo(f"Warning: {warning}", err=True)
    for holder in passwords:
        typer.echo(f"The login {logins.role_of(holder)} is ready.")


def _require_one_of(names: Sequence[str], name: str) -> None:
    if name not in names:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(names)}")
