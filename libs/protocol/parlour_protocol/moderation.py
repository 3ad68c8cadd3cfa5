"""What moderators send and get, players' reports, and the export of a player's own data."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StringConstraints

from parlour_protocol.games import Status
from parlour_protocol.minesweeper import Level
from parlour_protocol.queries import AwareTime, Query, Word
from parlour_protocol.wire import Timestamp, Version, Wire

MAX_REASON_LENGTH = 1_000
MAX_OPEN_REPORTS = 50
# How much of a reported board's text a report keeps.
MAX_REPORTED_TEXT = 16_000
# The actor in the audit log when the admin token was used.
ADMIN = "admin"
PLAYER_ID = r"[px]_[0-9a-f]{24}"

PlayerId = Annotated[str, StringConstraints(pattern=f"^{PLAYER_ID}$")]
RowId = Annotated[int, Field(ge=1, lt=2**53)]
Reason = Annotated[str, StringConstraints(max_length=MAX_REASON_LENGTH, pattern=r"\S")]
ReportStatus = Literal["open", "closed"]
Outcome = Literal["done", "refused", "unknown"]
Lookup = Literal["find_players", "find_games", "read_reports", "read_audit"]
Action = Literal[
    Lookup,
    "read_chat",
    "end_game",
    "remove_chat",
    "remove_board",
    "ban",
    "unban",
    "erase",
    "make_moderator",
    "unmake_moderator",
    "close_report",
]


class _Paged(Query):
    cursor: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")] | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class PlayerSearch(Query):
    """`q` is an id, or part of a username or of a name played under. With none, accounts are listed."""

    q: Word | None = None
    only: Literal["moderators", "banned"] | None = None
    cursor: Word | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class GameSearch(_Paged):
    player: PlayerId | None = None
    status: Status | None = None


class ChatQuery(Query):
    cursor: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,9}$")] | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 200


class ReportSearch(_Paged):
    """`player` is the one who was reported."""

    status: Literal[ReportStatus, "all"] = "open"
    player: PlayerId | None = None


class AuditSearch(_Paged):
    """`player` acted, or was acted on. Searches, and readings of these lists, show only with `lookups`."""

    player: PlayerId | None = None
    lookups: bool = False


class BanRequest(Wire):
    """With no `until`, the ban lasts until it is lifted. A time with no zone is UTC."""

    reason: Reason
    until: Annotated[AwareTime, Field(strict=False)] | None = None


class ActiveBan(Wire):
    reason: str
    until: Timestamp | None


class FoundPlayer(Wire):
    """A guest has no `username`. `names` are those that the search found them under."""

    player_id: str
    name: str | None = None
    names: list[str] = Field(default_factory=list)
    username: str | None = None
    external_id: str | None = None
    moderator: bool = False
    ban: ActiveBan | None = None
    erased: bool = False


class FoundPlayers(Wire):
    """In order of id. `missing` names the services that did not answer, whose guests may be left out."""

    players: list[FoundPlayer]
    next_cursor: str | None
    missing: list[str]


class SeatedPlayer(Wire):
    seat: int
    player_id: str
    name: str


class SaidLine(Wire):
    version: int
    player_id: str
    name: str
    text: str
    at: Timestamp


class GameChat(Wire):
    """The people at a game, and what was said there, oldest first."""

    seats: list[SeatedPlayer]
    lines: list[SaidLine]
    next_cursor: str | None


class ChatSubject(Wire):
    """`version` is that of the line's event."""

    type: Literal["chat"] = "chat"
    kind: Word
    game: Word
    version: Annotated[Version, Field(ge=1)]


class NameSubject(Wire):
    """The name on a seat: now, or at the game's `version`, in case the seat has changed hands since."""

    type: Literal["name"] = "name"
    kind: Word
    game: Word
    seat: Annotated[int, Field(ge=0, le=1_000)]
    version: Annotated[Version, Field(ge=1)] | None = None


class LeaderSubject(Wire):
    """The name on a leaderboard, in the entry whose `gameId` is `game`."""

    service: ClassVar[str] = "minesweeper"
    type: Literal["leader"] = "leader"
    level: Level
    game: Word


class BoardSubject(Wire):
    """A board: as it is, or at a `version`."""

    service: ClassVar[str] = "boards"
    type: Literal["board"] = "board"
    board: RowId
    version: Annotated[Version, Field(ge=1)] | None = None


Subject = Annotated[ChatSubject | NameSubject | LeaderSubject | BoardSubject, Field(discriminator="type")]


class ReportRequest(Wire):
    subject: Subject
    reason: Reason


class ReportReceipt(Wire):
    """With `repeat`, this is a report that you had made already."""

    id: int
    status: ReportStatus
    repeat: bool


class Report(Wire):
    """`text` is the line, the name or the board's words when it was reported, and `playerId` their author.

    Erasure empties `name`, `text`, `reason` and `note`.
    """

    id: int
    status: ReportStatus
    created_at: Timestamp
    subject: Subject
    player_id: str | None
    name: str
    text: str
    reporter_id: str
    reason: str
    closed_at: Timestamp | None
    closed_by: str | None
    note: str


class ReportList(Wire):
    """Newest first."""

    reports: list[Report]
    next_cursor: str | None


class CloseRequest(Wire):
    note: Annotated[str, StringConstraints(max_length=MAX_REASON_LENGTH)] = ""


class AuditEntry(Wire):
    """`actor` is a moderator's id, or `admin`. `target` is what was acted on, as a path.

    An entry is written before its action, so `outcome` is `unknown` if the answer never came.
    """

    id: int
    at: Timestamp
    actor: str
    action: Action
    target: str
    player_id: str | None
    reason: str
    until: Timestamp | None
    outcome: Outcome


class AuditLog(Wire):
    """Newest first."""

    entries: list[AuditEntry]
    next_cursor: str | None


class OwnReport(Wire):
    """A report as its reporter may see it."""

    id: int
    status: ReportStatus
    created_at: Timestamp
    subject: Subject
    reason: str


class ReportAboutMe(Wire):
    """A report as the reported player may see it: their own words, and nothing of the reporter's."""

    status: ReportStatus
    created_at: Timestamp
    subject: Subject
    name: str
    text: str


class ExportedAction(Wire):
    at: Timestamp
    action: Action
    target: str
    reason: str
    until: Timestamp | None
    outcome: Outcome


class ExportedAccount(Wire):
    """A guest has only the `name` in their token. `sessions` lists when each that is in force began."""

    name: str | None
    username: str | None = None
    external_id: str | None = None
    created_at: Timestamp | None = None
    moderator: bool = False
    sessions: list[Timestamp] = Field(default_factory=list)


class PersonalData(Wire):
    """All that is held about a player. `games` has what each kind's service holds."""

    player_id: str
    exported_at: Timestamp
    account: ExportedAccount
    reports_made: list[OwnReport]
    reports_about_me: list[ReportAboutMe]
    actions_on_me: list[ExportedAction]
    actions_by_me: list[ExportedAction]
    games: dict[str, dict[str, Any]]
