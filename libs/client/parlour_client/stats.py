"""The routes for statistics, and for checking and rebuilding projections."""

from parlour_client.kinds import AnyKind
from parlour_client.transport import Transport, route
from parlour_protocol.log import ProjectionStatus
from parlour_protocol.minesweeper import Level
from parlour_protocol.stats import BoardTotals, Leaderboard, PlayerRecord, WinRates


class Stats:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def leaderboard(
        self, level: Level, *, no_guess: bool | None = None, limit: int | None = None
    ) -> Leaderboard:
        path = route("/api/v1/leaderboards/minesweeper", level)
        query = {"noGuess": None if no_guess is None else int(no_guess), "limit": limit}
        return await self._transport.ask(Leaderboard, "GET", path, query=query)

    async def record(self, player: str = "me") -> PlayerRecord:
        return await self._transport.ask(PlayerRecord, "GET", route("/api/v1/players", player, "record"))

    async def win_rates(self, kind: AnyKind | str) -> WinRates:
        return await self._transport.ask(WinRates, "GET", route("/api/v1/stats", str(kind), "wins"))

    async def board_totals(self, board: int | str = "classic") -> BoardTotals:
        return await self._transport.ask(BoardTotals, "GET", route("/api/v1/stats/boards", board, "squares"))


class Projections:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def status(self, service: str) -> ProjectionStatus:
        """How far a service's projections have read. Needs the analyst's token."""
        return await self._transport.ask(ProjectionStatus, "GET", route("/api/v1/projections", service))

    async def rebuild(self, service: str) -> ProjectionStatus:
        """Starts a rebuild, unless one is running. Needs the admin's token."""
        path = route("/api/v1/projections", service, "rebuild")
        return await self._transport.ask(ProjectionStatus, "POST", path)
