"""The routes under `/api/v1/admin`, for the admin token or a moderator's session."""

from datetime import datetime
from typing import Literal

from parlour_client.kinds import AnyKind
from parlour_client.transport import Transport, route
from parlour_protocol.erasure import Erasure
from parlour_protocol.games import GameList, Status
from parlour_protocol.moderation import (
    AuditLog,
    BanRequest,
    CloseRequest,
    FoundPlayer,
    FoundPlayers,
    GameChat,
    Report,
    ReportList,
    ReportStatus,
)

_PLAYERS = "/api/v1/admin/players"
_GAMES = "/api/v1/admin/games"
_REPORTS = "/api/v1/admin/reports"


class Admin:
    """Every call is audited. Lists come a page at a time: pass `next_cursor` back as `cursor`."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def players(
        self,
        q: str | None = None,
        *,
        only: Literal["moderators", "banned"] | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> FoundPlayers:
        """Finds players by id, or by part of a username or of a name that they played under."""
        query = {"q": q, "only": only, "cursor": cursor, "limit": limit}
        return await self._transport.ask(FoundPlayers, "GET", _PLAYERS, query=query)

    async def ban(self, player: str, reason: str, *, until: datetime | None = None) -> FoundPlayer:
        body = BanRequest(reason=reason, until=until).to_json()
        return await self._transport.ask(FoundPlayer, "PUT", route(_PLAYERS, player, "ban"), body)

    async def unban(self, player: str) -> None:
        await self._transport.send("DELETE", route(_PLAYERS, player, "ban"))

    async def erase(self, player: str) -> Erasure:
        """Returns once the erasure is recorded. It then finishes by itself, and cannot be undone."""
        return await self._transport.ask(Erasure, "DELETE", route(_PLAYERS, player))

    async def erasure(self, player: str) -> Erasure:
        """How far a player's erasure has got."""
        return await self._transport.ask(Erasure, "GET", route(_PLAYERS, player, "erasure"))

    async def make_moderator(self, player: str) -> None:
        """Needs the admin token, and a player who has an account."""
        await self._transport.send("PUT", route(_PLAYERS, player, "moderator"))

    async def unmake_moderator(self, player: str) -> None:
        await self._transport.send("DELETE", route(_PLAYERS, player, "moderator"))

    async def games(
        self,
        kind: AnyKind | str,
        *,
        player: str | None = None,
        status: Status | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> GameList:
        """Lists games, private ones included."""
        query = {"player": player, "status": status, "cursor": cursor, "limit": limit}
        return await self._transport.ask(GameList, "GET", route(_GAMES, str(kind)), query=query)

    async def chat(
        self, kind: AnyKind | str, game: str, *, cursor: str | None = None, limit: int | None = None
    ) -> GameChat:
        """Who sits at a game, and what was said there."""
        path = route(_GAMES, str(kind), game, "chat")
        return await self._transport.ask(GameChat, "GET", path, query={"cursor": cursor, "limit": limit})

    async def end_game(self, kind: AnyKind | str, game: str) -> None:
        await self._transport.send("POST", route(_GAMES, str(kind), game, "end"))

    async def remove_chat(self, kind: AnyKind | str, game: str, version: int) -> None:
        await self._transport.send("DELETE", route(_GAMES, str(kind), game, "chat", version))

    async def remove_board(self, board: int) -> None:
        await self._transport.send("DELETE", route("/api/v1/admin/boards", board))

    async def reports(
        self,
        *,
        status: Literal[ReportStatus, "all"] = "open",
        player: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> ReportList:
        query = {"status": status, "player": player, "cursor": cursor, "limit": limit}
        return await self._transport.ask(ReportList, "GET", _REPORTS, query=query)

    async def close_report(self, report: int, note: str = "") -> Report:
        body = CloseRequest(note=note).to_json()
        return await self._transport.ask(Report, "POST", route(_REPORTS, report, "close"), body)

    async def audit(
        self,
        *,
        player: str | None = None,
        lookups: bool = False,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> AuditLog:
        """What moderators did. With `lookups`, what they searched and listed too."""
        query = {"player": player, "lookups": int(lookups), "cursor": cursor, "limit": limit}
        return await self._transport.ask(AuditLog, "GET", "/api/v1/admin/audit", query=query)
