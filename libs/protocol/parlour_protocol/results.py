"""The lines of the results feed, and the data of webhooks."""

from typing import Annotated, Any

from pydantic import Field

from parlour_protocol.queries import Query
from parlour_protocol.wire import Timestamp, Wire

# The call that gives an `rpc.FeedPage` of results. Its params are `after` and `through`.
READ_RESULTS = "read_results"

GAME_FINISHED = "game.finished"
TURN_WAITING = "turn.waiting"


class ResultsQuery(Query):
    after: Annotated[int, Field(ge=0, lt=2**62)] = 0
    follow: bool = False


class ResultSeat(Wire):
    """Who had a seat. One who `left` gave it up to a bot, and has not `won` even if that bot did.

    `externalId` is null unless the player is a backend's user who has not been erased.
    """

    seat: int
    player_id: str | None
    external_id: str | None = None
    bot: bool
    won: bool
    left: bool


class ResultLine(Wire):
    """A finished game, or round. `position` is that of the last event of the command that ended it."""

    position: int
    kind: str
    id: str
    finished_at: Timestamp
    reason: str
    seats: list[ResultSeat]
    metadata: dict[str, Any] | None


class WaitingTurn(Wire):
    """At this `version`, the game waited for a person who had no socket on it."""

    position: int
    kind: str
    id: str
    version: int
    seat: int
    player_id: str
    external_id: str | None = None
    deadline: Timestamp | None
    metadata: dict[str, Any] | None
