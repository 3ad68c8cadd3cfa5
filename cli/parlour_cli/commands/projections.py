"""`parlour projections`: the leaderboards, records and totals that are worked out from the log."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from parlour_cli.commands.options import Data, Token, Url
from parlour_cli.printing import say

if TYPE_CHECKING:
    from parlour_client import Client

app = typer.Typer(help="Look after the leaderboards, records and totals.", no_args_is_help=True)

_POLL_SECONDS = 0.25


@app.command()
def rebuild(
    service: Annotated[str | None, typer.Argument(help="Only this kind of game.")] = None,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Remake them from the log, while games go on. The old ones answer until the new have caught up."""
    from parlour_cli.remote import Remote

    Remote.find(url, token, data).run(partial(_rebuild, only=service))


async def _rebuild(client: "Client", only: str | None) -> None:
    import asyncio

    from parlour_cli.exports.progress import progress
    from parlour_cli.remote import served_kinds

    services = [only] if only else await served_kinds(client)
    for service in services:
        await client.projections.rebuild(service)
    for service in services:
        with progress(f"Rebuilding {service}") as report:
            while (status := await client.projections.status(service)).rebuilding is not None:
                report(None, f"at position {status.rebuilding}; the log ends at {status.end}")
                await asyncio.sleep(_POLL_SECONDS)
        say([f"Rebuilt the projections of {service}, through position {status.position}."])
