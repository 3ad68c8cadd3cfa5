"""The responses of the statistics routes. They lag the log by about a second."""

from typing import Annotated

from pydantic import Field

from parlour_protocol.minesweeper import Level
from parlour_protocol.queries import Query
from parlour_protocol.wire import Timestamp, Wire


class LeaderboardQuery(Query):
    """With no `noGuess`, both kinds of board count."""

    no_guess: bool | None = None
    limit: Annotated[int, Field(ge=1, le=100)] = 20


class Standing(Wire):
    rank: int
    player_id: str
    name: str
    game_id: str
    at: Timestamp
    time_ms: int
    clicks: int
    bbbv: int
    no_guess: bool


class Leaderboard(Wire):
    """Each player's fastest win, alone and with no hint. Of equal times, the earlier ranks first."""

    level: Level
    entries: list[Standing]


class Record(Wire):
    """Finished games, or Minesweeper's rounds that were begun. A seat that was given up is not a win."""

    played: int
    won: int


class PlayerRecord(Wire):
    """By kind of game. A service that does not answer is named in `missing`."""

    player_id: str
    games: dict[str, Record]
    missing: list[str]


class SeatRates(Wire):
    """`ruleset` is Jackaroo's, a board's id, or `default`. The lists are by seat; partners both win."""

    ruleset: str
    players: int
    games: int
    wins: list[int]
    win_rates: list[float]


class WinRates(Wire):
    tables: list[SeatRates]


class SquareTotals(Wire):
    """`share` is the percentage of rolls that ended here, and `rent` all that was paid for it."""

    position: int
    landings: int
    share: float
    rent: int


class BoardTotals(Wire):
    """Over every game on a board, whichever version of it. A jail's `landings` are visits alone."""

    board: str
    rolls: int
    in_jail: int
    squares: list[SquareTotals]
