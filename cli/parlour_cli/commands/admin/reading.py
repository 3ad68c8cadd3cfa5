"""The `admin` commands that look things up, and signing in."""

from typing import Annotated, Literal

import typer

from parlour_cli.commands.admin.asking import Game, Kind, ask, show
from parlour_cli.commands.options import AsJson, Data, Token, Url
from parlour_cli.printing import say

app = typer.Typer()

OfPlayer = Annotated[str | None, typer.Option(metavar="ID", help="Only those that concern this player.")]
Cursor = Annotated[str | None, typer.Option(help="Go on from where the last page ended.")]
Limit = Annotated[int | None, typer.Option(min=1, max=200, help="The size of the page.")]


@app.command()
def sign_in(username: str, url: Url = None, data: Data = None) -> None:
    """Ask for an account's password, and print a session to use as PARLOUR_TOKEN."""
    from parlour_cli.remote import Remote

    address = Remote.find(url, "", data).url
    password = typer.prompt("Password", hide_input=True, err=True)
    say([Remote(address, None).run(lambda client: client.accounts.sign_in(username, password)).token])


@app.command()
def players(
    q: Annotated[
        str | None, typer.Argument(help="An id, or part of a name.", show_default="accounts")
    ] = None,
    only: Annotated[Literal["moderators", "banned"] | None, typer.Option(help="Only these.")] = None,
    cursor: Cursor = None,
    limit: Limit = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Find players, guests too."""
    from parlour_cli import admin_reports

    found = ask(url, token, data, lambda admin: admin.players(q, only=only, cursor=cursor, limit=limit))
    show(as_json, found, admin_reports.players(found), found.next_cursor)
    say((f"warning: {kind} did not answer, so guests may be left out." for kind in found.missing), err=True)


@app.command()
def games(
    kind: Kind,
    player: OfPlayer = None,
    status: Annotated[
        Literal["waiting", "playing", "finished"] | None, typer.Option(help="Only these.")
    ] = None,
    cursor: Cursor = None,
    limit: Limit = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Find games, private ones too, newest first."""
    from parlour_cli import admin_reports

    found = ask(
        url,
        token,
        data,
        lambda admin: admin.games(kind, player=player, status=status, cursor=cursor, limit=limit),
    )
    show(as_json, found, admin_reports.games(found), found.next_cursor)


@app.command()
def chat(
    kind: Kind,
    game: Game,
    cursor: Cursor = None,
    limit: Limit = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Show who sits at a game, and what was said there."""
    from parlour_cli import admin_reports

    said = ask(url, token, data, lambda admin: admin.chat(kind, game, cursor=cursor, limit=limit))
    show(as_json, said, admin_reports.chat(said), said.next_cursor)


@app.command()
def reports(
    status: Annotated[Literal["open", "closed", "all"], typer.Option(help="Only these.")] = "open",
    player: OfPlayer = None,
    cursor: Cursor = None,
    limit: Limit = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Read what players reported, newest first."""
    from parlour_cli import admin_reports

    found = ask(
        url,
        token,
        data,
        lambda admin: admin.reports(status=status, player=player, cursor=cursor, limit=limit),
    )
    show(as_json, found, admin_reports.reports(found), found.next_cursor)


@app.command()
def audit(
    player: OfPlayer = None,
    lookups: Annotated[bool, typer.Option("--lookups", help="Searches and listings too.")] = False,
    cursor: Cursor = None,
    limit: Limit = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Read what moderators did, newest first."""
    from parlour_cli import admin_reports

    log = ask(
        url,
        token,
        data,
        lambda admin: admin.audit(player=player, lookups=lookups, cursor=cursor, limit=limit),
    )
    show(as_json, log, admin_reports.audit(log), log.next_cursor)
