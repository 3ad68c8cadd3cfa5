"""Minesweeper's classic routes. A session's id is its password, so only its hash goes any further."""

import hashlib

from aiohttp import web

from parlour_gateway.claims import claim
from parlour_gateway.exchange import Exchange, answer, limited
from parlour_protocol import rpc
from parlour_protocol.minesweeper import ClassicClick, ClassicNew, Reveal

routes = web.RouteTableDef()


@routes.post("/games/minesweeper/new")
@routes.post("/api/games/minesweeper/new")
@limited
async def classic_new(exchange: Exchange) -> web.Response:
    return await _call(exchange, "classic.new", (await exchange.model(ClassicNew)).session_id, b"")


@routes.post("/games/minesweeper/click")
@routes.post("/api/games/minesweeper/click")
@limited
async def classic_click(exchange: Exchange) -> web.Response:
    click = await exchange.model(ClassicClick)
    return await _call(
        exchange, "classic.click", click.session_id, Reveal(row=click.row, col=click.col).to_json()
    )


async def _call(exchange: Exchange, name: str, session_id: str, body: bytes) -> web.Response:
    # Longer than any id on /api/v1, so no route there can name it.
    stream = f"classic-{hashlib.sha256(session_id.encode()).hexdigest()}"
    exchange.gateway.player_limit.count(stream)
    call = rpc.Call(name, stream, body, claim=claim(stream, exchange.key, name.encode(), body))
    return answer((await exchange.gateway.bus.ask("minesweeper", call, stream)).body)
