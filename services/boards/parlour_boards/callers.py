"""Who changes a board, as the service is told."""

from parlour_gateway.http.context import RequestContext
from parlour_protocol import rpc
from parlour_protocol.boards.requests import ADMIN

_ADMIN = rpc.Player(ADMIN, "Admin")


def editor_of(context: RequestContext) -> rpc.Player:
    return _ADMIN if context.caller.role == "admin" else context.caller.as_player()
