"""`parlour admin`: what the moderators' console does, through a gateway."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from parlour_cli.commands.options import AsJson, Data, Token, Url
from parlour_cli.errors import CommandError
from parlour_cli.printing import plain, say, say_json

if TYPE_CHECKING:
    from parlour_client.admin import Admin

T = TypeVar("T")

app = typer.Typer(help="Moderate, with the admin token or a moderator's session.", no_args_is_help=True)

Player = Annotated[str, typer.Argument(help="The player's id.")]
Kind = Annotated[str, typer.Argument(help="The kind of game.")]
Game = Annotated[str, typer.Argument(help="The game's id.")]
OfPlayer = Annotated[str | None, typer.Option(metavar="ID", help="Only those that concern this player.")]
Cursor = Annotated[str | None, typer.Option(help="Go on from where the last page ended.")]
Limit = Annotated[int | None, typer.Option(min=1, max=200, help="The size of the page.")]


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

    found = _ask(url, token, data, lambda admin: admin.players(q, only=only, cursor=cursor, limit=limit))
    _show(as_json, found, admin_reports.players(found), found.next_cursor)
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

    found = _ask(
        url,
        token,
        data,
        lambda admin: admin.games(kind, player=player, status=status, cursor=cursor, limit=limit),
    )
    _show(as_json, found, admin_reports.games(found), found.next_cursor)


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

    said = _ask(url, token, data, lambda admin: admin.chat(kind, game, cursor=cursor, limit=limit))
    _show(as_json, said, admin_reports.chat(said), said.next_cursor)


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

    found = _ask(
        url,
        token,
        data,
        lambda admin: admin.reports(status=status, player=player, cursor=cursor, limit=limit),
    )
    _show(as_json, found, admin_reports.reports(found), found.next_cursor)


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

    log = _ask(
        url,
        token,
        data,
        lambda admin: admin.audit(player=player, lookups=lookups, cursor=cursor, limit=limit),
    )
    _show(as_json, log, admin_reports.audit(log), log.next_cursor)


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
    closed = _ask(url, token, data, lambda admin: admin.close_report(report, note))
    _show(as_json, closed, [f"Closed report {report}."])


@app.command()
def end(kind: Kind, game: Game, url: Url = None, token: Token = None, data: Data = None) -> None:
    """End a game, with no winner."""
    _ask(url, token, data, lambda admin: admin.end_game(kind, game))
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
    _ask(url, token, data, lambda admin: admin.remove_chat(kind, game, version))
    say([f"Removed line {version} of {kind} {game}."])


@app.command()
def remove_board(
    board: Annotated[int, typer.Argument(help="The board's id.")],
    url: Url = None,
    token: Token = None,
    data: Data = None,
) -> None:
    """Take a board from everyone, at every version."""
    _ask(url, token, data, lambda admin: admin.remove_board(board))
    say([f"Removed board {board}."])


@app.command()
def ban(
    player: Player,
    reason: Annotated[str, typer.Option(help="For other moderators, and the player's export.")],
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
    found = _ask(url, token, data, lambda admin: admin.ban(player, reason, until=ends))
    _show(as_json, found, [f"{player} is {admin_reports.banned(found.ban) if found.ban else 'free again'}."])


@app.command()
def unban(player: Player, url: Url = None, token: Token = None, data: Data = None) -> None:
    """Lift a ban, and put the player's scores back."""
    _ask(url, token, data, lambda admin: admin.unban(player))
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
    begun = _ask(url, token, data, lambda admin: admin.erase(player))
    _show(as_json, begun, [admin_reports.erasure(begun)])


@app.command()
def erasure(
    player: Player, as_json: AsJson = False, url: Url = None, token: Token = None, data: Data = None
) -> None:
    """Show how far a player's erasure has got."""
    from parlour_cli import admin_reports

    progress = _ask(url, token, data, lambda admin: admin.erasure(player))
    _show(as_json, progress, [admin_reports.erasure(progress)])


@app.command()
def make_moderator(player: Player, url: Url = None, token: Token = None, data: Data = None) -> None:
    """Let an account moderate. Needs the admin token."""
    _ask(url, token, data, lambda admin: admin.make_moderator(player))
    say([f"{player} is a moderator."])


@app.command()
def unmake_moderator(player: Player, url: Url = None, token: Token = None, data: Data = None) -> None:
    """Stop an account from moderating. Needs the admin token."""
    _ask(url, token, data, lambda admin: admin.unmake_moderator(player))
    say([f"{player} is not a moderator."])


def _ask(url: str | None, token: str | None, data: Path | None, work: Callable[["Admin"], Awaitable[T]]) -> T:
    from pydantic import ValidationError

    from parlour_cli.remote import Remote
    from parlour_protocol.errors import malformed

    try:
        return Remote.find(url, token, data).run(lambda client: work(client.admin))
    except ValidationError as error:
        raise CommandError(malformed(error, "option").message) from None


def _show(as_json: bool, answer: object, lines: Iterable[str], cursor: str | None = None) -> None:
    if as_json:
        say_json(answer)
    else:
        say(lines)
        say([f"There is more: add --cursor {cursor}"] if cursor else [], err=True)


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
