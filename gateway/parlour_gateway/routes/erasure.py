"""Erasing a player, and seeing whether that has finished."""

from typing import Any

from aiohttp import web

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.routes.auditing import audited, path_player
from parlour_protocol import rpc
from parlour_protocol.erasure import BEGIN_ERASURE, READ_ERASURE, Erasure
from parlour_protocol.moderation import PlayerId

routes = RouteTable("Accounts")

_PLAYER = "/api/v1/admin/players/{player_id}"
_OF_PLAYER: dict[str, Any] = {
    "tag": "Moderation",
    "access": Access.MODERATOR,
    "path_params": {"player_id": PlayerId},
}


@routes.route("DELETE", "/api/v1/me", "Erase me", Erasure, status=202, access=Access.PLAYER)
async def erase_me(context: RequestContext) -> web.Response:
    """It cannot be undone. The account and every token end now; names, chat and boards go soon after."""
    call = rpc.Call(BEGIN_ERASURE, context.caller.as_player().id)
    return answer(await context.gateway.players.call(call), 202)


@routes.route("DELETE", _PLAYER, "Erase a player", Erasure, status=202, **_OF_PLAYER)
async def erase_player(context: RequestContext) -> web.Response:
    """It cannot be undone. Repeating it reaches the games that have been deployed since."""
    player = path_player(context)
    async with audited(context, "erase", f"players/{player}", player=player) as entry:
        call = rpc.Call(BEGIN_ERASURE, player, entry.deed.to_json())
        return answer(await context.gateway.players.call(call), 202)


@routes.get(f"{_PLAYER}/erasure", "See whether an erasure has finished", Erasure, **_OF_PLAYER)
async def read_erasure(context: RequestContext) -> web.Response:
    return answer(await context.gateway.players.call(rpc.Call(READ_ERASURE, path_player(context))))
