"""Becoming a guest, and changing one's name."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from parlour_gateway.access.identity import Access, guest_name, new_player_id
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal
from parlour_protocol.games import Guest, GuestRequest

routes = RouteTable("Guests")

_EXAMPLE = {"name": "Ada"}
_RENAMING_SECONDS = (1.5,)


@routes.post("/api/v1/guests", "Become a guest", Guest, status=201, example=_EXAMPLE, extra_errors=())
async def create_guest(context: RequestContext, body: GuestRequest) -> web.Response:
    """The token never expires, and is the only way back to this player's games until they sign up."""
    return answer(context.gateway.tokens.guest(new_player_id(), body.name).to_json(), 201)


@routes.route(
    "PATCH", "/api/v1/guests/me", "Take another name", Guest, access=Access.PLAYER, example=_EXAMPLE
)
async def rename_guest(context: RequestContext, body: GuestRequest) -> web.Response:
    """The new token is the same player's, and a session stays that session. Unfinished games get the name."""
    gateway, caller = context.gateway, context.caller
    player_id = caller.as_player().id
    name = gateway.tokens.checked_name(body.name or guest_name(player_id))
    renamed = rpc.Player(player_id, name, named_at=gateway.replicas.clock.now())
    if caller.session is not None:
        await gateway.players.call(rpc.Call("rename", "", player=renamed, params={"session": caller.session}))
    guest = gateway.tokens.issue(replace(caller, player=renamed))
    call = rpc.Call("rename_player", "", player=rpc.Player(player_id, name))

    async def tell(service: str) -> None:
        # A game that misses this gets the name with the player's next command.
        with suppress(Refusal):
            await gateway.rpc_client.call(service, call, guest.player_id, _RENAMING_SECONDS)

    await asyncio.gather(*map(tell, gateway.games))
    return answer(guest.to_json())
