"""`parlour replay` and `parlour verify`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour_cli.commands.options import AsJson, Data, Token, Url
from parlour_cli.errors import CommandError
from parlour_cli.printing import plain, say

if TYPE_CHECKING:
    from parlour_replay import Verdict

# 2 is Typer's, for a mistyped command.
FAILED, UNCHECKED = 1, 3

_KIND = typer.Argument(metavar="KIND", help="The kind of an installed game.")
_ID = typer.Argument(metavar="ID", help="The game's id, or board-N for a board's definition.")
File = Annotated[
    Path | None,
    typer.Option("--file", metavar="FILE", help="Read an export (NDJSON, CSV or Parquet), with no server."),
]


def replay(
    kind: Annotated[str, _KIND],
    id: Annotated[str, _ID],
    at: Annotated[
        int | None, typer.Option(min=1, metavar="VERSION", help="The version.", show_default="the latest")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Whose view, from 0.", show_default="yours, or a spectator's"),
    ] = None,
    as_json: AsJson = False,
    file: File = None,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Show a game as it stood at any version."""
    from rich.console import Console

    import parlour_replay
    from parlour_cli.exports import read_lines
    from parlour_cli.remote import Remote
    from parlour_replay import drawing, served

    with _as_command_errors():
        if file:
            view = parlour_replay.replay(read_lines(file), kind, id, at).render(seat)
        else:
            view = Remote.find(url, token, data).run(lambda client: served.render(client, kind, id, at, seat))
        if as_json:
            typer.echo(view.json)
            return
        picture = drawing.draw(view)
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as drawn:
        console.print(picture)
    typer.echo(drawn.get().encode(errors="replace"), nl=False)


def verify(
    kind: Annotated[str | None, _KIND] = None,
    id: Annotated[str | None, _ID] = None,
    file: File = None,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Check that a game, or all in a file, is whole and follows from its rules and its seed.

    Exits with 0 if all is verified, 1 at a failure, and 3 if something could not be checked.
    """
    import parlour_replay
    from parlour_cli.exports import read_lines
    from parlour_cli.remote import Remote
    from parlour_replay import served

    with _as_command_errors():
        if kind is not None and id is not None:
            verdict = (
                parlour_replay.verify(read_lines(file), kind, id)
                if file
                else Remote.find(url, token, data).run(lambda client: served.verify(client, kind, id))
            )
            say([_describe(verdict)])
            status = 0 if verdict.verified else FAILED if verdict.flaw else UNCHECKED
        elif file and kind is None:
            status = _report(parlour_replay.verify_all(read_lines(file)))
        else:
            raise typer.BadParameter("Give a KIND and an ID, or --file, or all three.")
    raise typer.Exit(status)


@contextmanager
def _as_command_errors() -> Iterator[None]:
    from parlour_replay import ReplayError

    try:
        yield
    except ReplayError as error:
        raise CommandError(plain(str(error))) from None


def _report(verdicts: Iterable["Verdict"]) -> int:
    verified = events = failed = unchecked = 0
    for verdict in verdicts:
        if verdict.verified:
            verified, events = verified + 1, events + verdict.checked
        else:
            say([_describe(verdict)])
            failed, unchecked = failed + bool(verdict.flaw), unchecked + (not verdict.flaw)
    if not (verified or failed or unchecked):
        say(["NOT CHECKED: the file has no events."])
        return UNCHECKED
    say(
        [f"Streams: {verified:,} verified ({events:,} events), {failed:,} failed, {unchecked:,} not checked."]
    )
    return FAILED if failed else UNCHECKED if unchecked else 0


def _describe(verdict: "Verdict") -> str:
    name = f"{verdict.kind} {verdict.id}"
    if flaw := verdict.flaw:
        event = "" if flaw.type is None else f" ({flaw.type}, position {flaw.position})"
        return f"FAILED {name} at version {flaw.version}{event}: {flaw.reason}."
    if verdict.unchecked:
        sound = f" Versions 1 to {verdict.checked} are sound." if verdict.checked else ""
        return f"NOT CHECKED {name}: {verdict.unchecked}.{sound}"
    game = f"; status {verdict.status}, seed hash {verdict.seed_hash}" if verdict.status else ""
    return f"Verified {name}: versions 1 to {verdict.checked}{game}."
