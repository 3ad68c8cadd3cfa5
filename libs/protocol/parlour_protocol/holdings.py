"""What a game's service tells about the people in its games: to moderators, and to a player themselves."""

from typing import Any

from parlour_protocol.games import Status
from parlour_protocol.moderation import SaidLine, SeatedPlayer
from parlour_protocol.stats import Record
from parlour_protocol.wire import Timestamp, Wire


class NamedPlayer(Wire):
    player_id: str
    name: str


class NamedPlayers(Wire):
    """The answer to `find_players`: one row for each player, in order of id."""

    players: list[NamedPlayer]


class SeatedPlayers(Wire):
    """The answer to `read_seats`."""

    seats: list[SeatedPlayer]


class SaidLines(Wire):
    """The answer to `read_chat`, oldest first."""

    lines: list[SaidLine]


class Author(Wire):
    """The answer to `remove_chat` and `remove_board`."""

    player_id: str | None


class PlayedGame(Wire):
    id: str
    status: Status | None
    options: dict[str, Any]
    created_at: Timestamp


class UsedName(Wire):
    """A name with which the player took a seat, or which they changed to. `entropy` came with their JOIN."""

    game: str
    seat: int
    name: str
    entropy: str | None
    at: Timestamp


class OwnLine(Wire):
    game: str
    version: int
    text: str
    at: Timestamp
    removed: bool


class Holdings(Wire):
    """A page of the answer to `export_player`. Join the pages' lists; `record` is the same in all.

    `boards` is for a service that stores documents besides games.
    """

    record: Record
    scores: list[dict[str, Any]]
    games: list[PlayedGame]
    names: list[UsedName]
    chat: list[OwnLine]
    boards: list[dict[str, Any]]
    next_cursor: str | None
