"""`parlour events`: a service's log, out of a deployment and into one."""

import re
import sys
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour_cli.commands.options import Data, Token, Url
from parlour_cli.errors import CommandError
from parlour_cli.printing import say

if TYPE_CHECKING:
    from parlour_client import Client

app = typer.Typer(help="Export, follow and import the event logs.", no_args_is_help=True)

# JSON escapes the other control characters. These can drive a terminal too.
_C1_CONTROLS = re.compile(rb"\xc2([\x80-\x9f])")


Service = Annotated[str, typer.Argument(help="A kind of game.")]
Stream = Annotated[str | None, typer.Option(metavar="ID", help="Only this game, or board-ID.")]
Types = Annotated[
    list[str] | None, typer.Option("--type", help="Only these types of event; may be repeated.")
]
Limit = Annotated[int | None, typer.Option(min=0, help="Stop after this many events.")]


@app.command()
def export(
    service: Service,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help=".ndjson, .csv or .parquet.")
    ],
    after: Annotated[int, typer.Option(min=0, metavar="POSITION", help="Start after this event.")] = 0,
    stream: Stream = None,
    types: Types = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="From this ISO 8601 time.")] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Before this ISO 8601 time.")] = None,
    limit: Limit = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with an export that was cut off.")] = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Write a service's events to a file, which appears only once it is whole."""
    from parlour_cli.exports import exporting
    from parlour_cli.exports.progress import progress
    from parlour_cli.remote import Remote
    from parlour_client import Filters

    remote = Remote.find(url, token, data)
    filters = Filters(after=after, limit=limit, stream=stream, type=_joined(types), since=since, until=until)
    with progress(f"Exporting {service}") as report:
        count, position = remote.run(
            lambda client: exporting.export(client, service, filters, output, resume=resume, report=report)
        )
    say([f"Wrote {count:,} events to {output}. For later ones, use --after {position}."])


@app.command()
def tail(
    service: Service,
    after: Annotated[
        int | None,
        typer.Option(min=0, metavar="POSITION", help="Start after this event.", show_default="the log's end"),
    ] = None,
    stream: Stream = None,
    types: Types = None,
    limit: Limit = None,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Print events as they happen, as NDJSON, through any outage."""
    from parlour_cli.remote import Remote

    async def follow(client: "Client") -> None:
        start = (await client.projections.status(service)).end if after is None else after
        say([f"Following {service} after position {start}."], err=True)
        feed = client.events.batches(
            service, follow=True, after=start, limit=limit, stream=stream, type=_joined(types)
        )
        async with aclosing(feed):
            async for batch in feed:
                text = b"\n".join(batch)
                if sys.stdout.isatty():
                    text = _C1_CONTROLS.sub(lambda found: b"\\u%04x" % ord(found[1]), text)
                typer.echo(text)

    Remote.find(url, token, data).run(follow)


@app.command("import")
def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Exports, of any services.")],
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Rebuild an empty deployment from exports. Safe to run again."""
    from parlour_cli.exports import checking, importing
    from parlour_cli.exports.progress import progress
    from parlour_cli.remote import Remote

    remote = Remote.find(url, token, data)
    with progress("Checking") as report:
        logs = checking.check(files, report)
    if not logs:
        say(["There are no events to import."])
    unreadable = []
    for log in logs:
        with progress(f"Importing {log.service}", log.count) as report:
            done = remote.run(partial(importing.send, log=log, report=report))
        say([f"{log.service}: imported {done.imported:,} events; {done.skipped:,} were there already."])
        unreadable += [f"{log.service}/{stream}" for stream in done.unreadable]
    if unreadable:
        raise CommandError(f"These streams are stored, but cannot be played: {', '.join(unreadable)}.")


def _joined(types: list[str] | None) -> str | None:
    return ",".join(types) if types else None
