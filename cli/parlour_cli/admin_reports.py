"""What the `admin` commands print for people.

Players' text comes last on its line, so that a right-to-left name cannot move an id.
"""

from collections.abc import Iterator

from parlour_cli.printing import columns
from parlour_protocol.erasure import Erasure
from parlour_protocol.games import GameList
from parlour_protocol.moderation import (
    ActiveBan,
    AuditLog,
    BoardSubject,
    ChatSubject,
    FoundPlayer,
    FoundPlayers,
    GameChat,
    LeaderSubject,
    NameSubject,
    Report,
    ReportList,
    Subject,
)


def players(found: FoundPlayers) -> Iterator[str]:
    rows = ((each.player_id, _standing(each), _names(each)) for each in found.players)
    yield from columns(("Player", "Standing", "Names"), rows)
    for each in found.players:
        if each.ban:
            yield f"{each.player_id} is {banned(each.ban)}: {each.ban.reason}"


def banned(ban: ActiveBan) -> str:
    return f"banned until {_time(ban.until)}" if ban.until else "banned for good"


def erasure(progress: Erasure) -> str:
    waiting = f" It waits for {', '.join(progress.waiting_for)}." if progress.waiting_for else ""
    return f"The erasure of {progress.player_id} is {progress.status}.{waiting}"


def games(listed: GameList) -> Iterator[str]:
    rows = (
        (game.id, game.status, _time(game.last_activity_at), ", ".join(seat.name for seat in game.seats))
        for game in listed.games
    )
    return columns(("Game", "Status", "Last active", "Players"), rows)


def chat(said: GameChat) -> Iterator[str]:
    yield from columns(("Seat", "Player", "Name"), ((it.seat, it.player_id, it.name) for it in said.seats))
    yield ""
    rows = ((it.version, _time(it.at), it.player_id, f"{it.name}: {it.text}") for it in said.lines)
    yield from columns(("Version", "At", "Player", "Said"), rows)


def reports(listed: ReportList) -> Iterator[str]:
    if not listed.reports:
        yield "There are no such reports."
    for each in listed.reports:
        yield from _report(each)
        yield ""


def audit(log: AuditLog) -> Iterator[str]:
    rows = (
        (_time(it.at), it.actor, it.action, it.target, it.outcome, it.until and _time(it.until), it.reason)
        for it in log.entries
    )
    return columns(("At", "Moderator", "Action", "Target", "Outcome", "Until", "Reason"), rows)


def _report(report: Report) -> Iterator[str]:
    yield f"Report {report.id}, {report.status}, by {report.reporter_id} at {_time(report.created_at)}"
    yield f"  About:   {_subject(report.subject)}"
    yield f"  Player:  {report.player_id or 'none'} {report.name}".rstrip()
    yield f"  Text:    {report.text}"
    yield f"  Reason:  {report.reason}"
    if report.closed_at:
        yield f"  Closed:  by {report.closed_by} at {_time(report.closed_at)} {report.note}".rstrip()


def _subject(subject: Subject) -> str:
    """In the words that the command for it takes."""
    match subject:
        case ChatSubject():
            return f"chat {subject.kind} {subject.game} {subject.version}"
        case NameSubject():
            return f"the name on seat {subject.seat} of {subject.kind} {subject.game}"
        case LeaderSubject():
            return f"the name on the {subject.level} leaderboard, for game {subject.game}"
        case BoardSubject():
            return f"board {subject.board}, at version {subject.version}"


def _standing(player: FoundPlayer) -> str:
    if player.erased:
        return "erased"
    kind = "account" if player.username else "backend's" if player.external_id else "guest"
    return ("moderator" if player.moderator else kind) + (", banned" if player.ban else "")


def _names(player: FoundPlayer) -> str:
    names = (player.username, player.external_id, player.name, *player.names)
    return ", ".join(dict.fromkeys(filter(None, names)))


def _time(timestamp: str) -> str:
    return timestamp.partition(".")[0] + "Z"
