"""The players service's part in moderation."""

from collections.abc import Awaitable, Callable

from parlour_players.moderation import audit, exporting, reports, sanctions, searching
from parlour_players.service import CallHandler, PlayersService
from parlour_protocol import rpc
from parlour_protocol.wire import Wire

_Call = Callable[[PlayersService, rpc.Call], Awaitable[Wire | None]]
# Each answers the call of its name.
_CALLS: tuple[_Call, ...] = (
    *(audit.record_deed, audit.record_outcome, audit.read_audit),
    *(sanctions.ban, sanctions.unban, sanctions.set_moderator),
    *(reports.file_report, reports.read_reports, reports.close_report),
    *(searching.find_players, exporting.export_player),
)


def install(service: PlayersService) -> None:
    service.calls.update({each.__name__: _handler(service, each) for each in _CALLS})


def _handler(service: PlayersService, answer: _Call) -> CallHandler:
    async def handle(call: rpc.Call, _expires: int) -> bytes:
        answered = await answer(service, call)
        return answered.to_json() if answered else b"{}"

    return handle
