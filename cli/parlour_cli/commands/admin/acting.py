"""The `admin` commands that act on a report, a game, a board or a player."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer

from parlour_cli.commands.admin.asking import Game, Kind, Player, ask, show
from parlour_cli.commands.options import AsJson, Data, Token, Url
from parlour_cli.errors import CommandError
from parlour_cli.printing import plain, say

app = typer.Typer()


@app.command()
def close(
    report: Annotated[int, typer.Argument(help="The report's number.")],
    note: Annotated[str, typer.Option(help="What was done, for other moderators.")] = "",
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Close a report."""
    closed = ask(url, token, data, lambda admin: admin.close_report(report, note))
    show(as_json, closed, [f"Closed report {report}."])


@app.command()
def end(kind: Kind, game: Game, url: Url = None, token: Token = None, data: Data = None) -> None:
    """End a game, with no winner."""
    ask(url, token, data, lambda admin: admin.end_game(kind, game))
    say([f"Ended {kind} {game}."])


@app.command()
def remove_chat(
    kind: Kind,
    game: Game,
    version: Annotated[int, typer.Argument(help="The line's version, as `chat` shows it.")],
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Take a line of chat from everyone."""
    ask(url, token, data, lambda admin: admin.remove_chat(kind, game, version))
    say([f"Removed line {version} of {kind} {game}."])


@app.command()
def remove_board(
    board: Annotated[int, typer.Argument(help="The board's id.")],
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Take a board from everyone, at every version."""
    ask(url, token, data, lambda admin: admin.remove_board(board))
    say([f"Removed board {board}."])


@app.command()
def ban(
    player: Player,
    reason: Annotated[str, typer.Option(help="The player is shown this.")],
    until: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="In ISO 8601; UTC if it has no zone.", show_default="for good"),
    ] = None,
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="In place of --until.")] = None,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Ban a player, and take their scores off the leaderboards."""
    from parlour_cli import admin_reports

    ends = _end_of_ban(until, days)
    found = ask(url, token, data, lambda admin: admin.ban(player, reason, until=ends))
    show(as_json, found, [f"{player} is {admin_reports.banned(found.ban) if found.ban else 'free again'}."])


@app.command()
def unban(player: Player, url: Url = None, token: Token = None, data: Data = None) -> None:
    """Lift a ban, and put the player's scores back."""
    ask(url, token, data, lambda admin: admin.unban(player))
    say([f"{player} is not banned."])


@app.command()
def erase(
    player: Player,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Erase a player's account, names, chat and boards. It cannot be undone."""
    from parlour_cli import admin_reports

    if not yes:
        typer.confirm(f"Erase {plain(player)} for good?", abort=True, err=True)
    begun = ask(url, token, data, lambda admin: admin.erase(player))
    show(as_json, begun, [admin_reports.erasure(begun)])


@app.command()
def erasure(
    player: Player, as_json: AsJson = False, url: Url = None, token: Token = None, data: Data = None
) -> None:
    """Show how far a player's erasure has got."""
    from parlour_cli import admin_reports

    progress = ask(url, token, data, lambda admin: admin.erasure(player))
    show(as_json, progress, [admin_reports.erasure(progress)])


@app.command()
def make_moderator(player: Player, url: Url = None, token: Token = None, data: Data = None) -> None:
    """Let an account moderate. Needs the admin token."""
    ask(url, token, data, lambda admin: admin.make_moderator(player))
    say([f"{player} is a moderator."])


@app.command()
def unmake_moderator(player: Player, url: Url = None, token: Token = None, data: Data = None) -> None:
    """Stop an account from moderating. Needs the admin token."""
    ask(url, token, data, lambda admin: admin.unmake_moderator(player))
    say([f"{player} is not a moderator."])


def _end_of_ban(until: str | None, days: int | None) -> datetime | None:
    if until is None:
        return datetime.now(UTC) + timedelta(days=days) if days else None
    if days:
        raise CommandError("Give --until or --days, not both.")
    try:
        return datetime.fromisoformat(until)
    except ValueError:
        raise CommandError(
            "--until takes a date or a time, such as 2031-05-01 or 2031-05-01T18:00Z."
        ) from None
