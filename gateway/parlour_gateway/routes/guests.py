"""Becoming a guest, and changing one's name."""

import asyncio
from contextlib import suppress

from aiohttp import web

from parlour_gateway.access.identity import Access, new_player_id
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal
from parlour_protocol.games import Guest, GuestRequest

routes = RouteTable("Guests")

_NAMING = {"example": {"name": "Ada"}, "extra_errors": ()}
_RENAMING_SECONDS = (1.5,)


@routes.post("/api/v1/guests", "Become a guest", Guest, status=201, **_NAMING)
async def create_guest(context: RequestContext, body: GuestRequest) -> web.Response:
    """The token never expires, and is the only way back to this player's games."""
    return answer(context.gateway.tokens.guest(new_player_id(), body.name).to_json(), 201)


@routes.route("PATCH", "/api/v1/guests/me", "Take another name", Guest, access=Access.PLAYER, **_NAMING)
async def rename_guest(context: RequestContext, body: GuestRequest) -> web.Response:
    """The new token is the same player's. The name reaches their unfinished games too."""
    gateway = context.gateway
    guest = gateway.tokens.guest(context.caller.as_player().id, body.name, gateway.replicas.clock.now())
    call = rpc.Call("rename_player", "", player=rpc.Player(guest.player_id, guest.name))

    async def tell(service: str) -> None:
        # A game that misses this gets the name with the player's next command.
        with suppress(Refusal):
            await gateway.rpc_client.call(service, call, guest.player_id, _RENAMING_SECONDS)

    await asyncio.gather(*map(tell, gateway.games))
    return answer(guest.to_json())
