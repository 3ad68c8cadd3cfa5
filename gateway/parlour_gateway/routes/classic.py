"""Minesweeper's classic routes. A session's id is its password, so only its hash goes any further."""

import hashlib

from aiohttp import web

from parlour_gateway.http.context import RequestContext, answer, limited
from parlour_gateway.messaging.operations import idempotency_key
from parlour_protocol import rpc
from parlour_protocol.minesweeper import ClassicClick, ClassicNew, Reveal

routes = web.RouteTableDef()


@routes.post("/games/minesweeper/new")
@routes.post("/api/games/minesweeper/new")
@limited
async def classic_new(context: RequestContext) -> web.Response:
    return await _call(context, "classic.new", (await context.model(ClassicNew)).session_id, b"")


@routes.post("/games/minesweeper/click")
@routes.post("/api/games/minesweeper/click")
@limited
async def classic_click(context: RequestContext) -> web.Response:
    click = await context.model(ClassicClick)
    return await _call(
        context, "classic.click", click.session_id, Reveal(row=click.row, col=click.col).to_json()
    )


async def _call(context: RequestContext, name: str, session_id: str, body: bytes) -> web.Response:
    # Longer than any id on /api/v1, so no route there can name it.
    stream = f"classic-{hashlib.sha256(session_id.encode()).hexdigest()}"
    context.gateway.player_limit.count(stream)
    call = rpc.Call(name, stream, body, key=idempotency_key(stream, context.key, name.encode(), body))
    return answer((await context.gateway.rpc_client.call("minesweeper", call, stream)).body)
