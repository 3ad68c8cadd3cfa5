"""The event feed's lines, and what the routes over the whole log answer."""

from typing import Any

from pydantic import Field

from parlour_protocol.wire import Timestamp, Wire


class FeedLine(Wire):
    """`stream` is a game's id or `board-<id>`. `last` marks a command's final event."""

    position: int
    service: str
    stream: str
    version: int
    type: str
    schema_: int = Field(alias="schema")
    at: Timestamp
    actor: str | None
    command_id: str
    last: bool
    data: dict[str, Any]


class ImportReport(Wire):
    """`skipped` lines were there already. `unreadable` streams are stored, but cannot be played."""

    imported: int
    skipped: int
    unreadable: list[str]


class ProjectionStatus(Wire):
    """How far the projections have read, where the log ends, and how far a rebuild has got, if one runs."""

    position: int
    end: int
    rebuilding: int | None
