"""Reporting a chat line, a name or a board to the moderators."""

from parlour_client.kinds import AnyKind
from parlour_client.transport import Transport
from parlour_protocol.minesweeper import Level
from parlour_protocol.moderation import (
    BoardSubject,
    ChatSubject,
    LeaderSubject,
    NameSubject,
    ReportReceipt,
    ReportRequest,
    Subject,
)


class Reports:
    """Reporting the same thing again gives the first report's receipt."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def chat(self, kind: AnyKind | str, game: str, version: int, reason: str) -> ReportReceipt:
        """`version` is that of the line's event."""
        return await self._send(ChatSubject(kind=str(kind), game=game, version=version), reason)

    async def name(
        self, kind: AnyKind | str, game: str, seat: int, reason: str, *, version: int | None = None
    ) -> ReportReceipt:
        """The name on a seat: now, or in the snapshot of this `version`."""
        return await self._send(NameSubject(kind=str(kind), game=game, seat=seat, version=version), reason)

    async def leader(self, level: Level, game: str, reason: str) -> ReportReceipt:
        """The name on a leaderboard, in the entry with this `game_id`."""
        return await self._send(LeaderSubject(level=level, game=game), reason)

    async def board(self, board: int, reason: str, *, version: int | None = None) -> ReportReceipt:
        return await self._send(BoardSubject(board=board, version=version), reason)

    async def _send(self, subject: Subject, reason: str) -> ReportReceipt:
        body = ReportRequest(subject=subject, reason=reason).to_json()
        return await self._transport.ask(ReportReceipt, "POST", "/api/v1/reports", body)
