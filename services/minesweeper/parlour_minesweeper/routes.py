"""The leaderboards, and the classic routes."""

import hashlib
from typing import Any

from aiohttp import web

from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.messaging.operations import idempotency_key
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.minesweeper import LEVELS, ClassicAnswer, ClassicClick, ClassicNew, Level, Reveal
from parlour_protocol.stats import Leaderboard, LeaderboardQuery

routes = RouteTable("Classic Minesweeper")

_SESSION = {"sessionId": "a-secret-of-your-own"}
_NEW: dict[str, Any] = {
    "summary": "Start a round",
    "response": ClassicAnswer,
    "idempotent": True,
    "example": _SESSION,
}
_CLICK: dict[str, Any] = _NEW | {
    "summary": "Open a cell",
    "example": _SESSION | {"row": 4, "col": 4},
    "extra_errors": (404, 503),
}


@routes.get(
    "/api/v1/leaderboards/minesweeper/{level}",
    "Read the fastest wins",
    Leaderboard,
    tag="Stats",
    path_params={"level": Level},
)
async def read_leaderboard(context: RequestContext, query: LeaderboardQuery) -> web.Response:
    if (level := context.path["level"]) not in LEVELS:
        raise Refusal(Code.NOT_FOUND, f"There is no such level; the levels are {', '.join(LEVELS)}.")
    return answer(
        await context.ask("minesweeper", "leaderboard", level=level, **query.model_dump(by_alias=False))
    )


@routes.post("/api/games/minesweeper/new", name="classic_new_under_api", **_NEW)
@routes.post("/games/minesweeper/new", **_NEW)
async def classic_new(context: RequestContext, body: ClassicNew) -> web.Response:
    """The session's id is its password."""
    return await _call(context, "classic.new", body.session_id, b"")


@routes.post("/api/games/minesweeper/click", name="classic_click_under_api", **_CLICK)
@routes.post("/games/minesweeper/click", **_CLICK)
async def classic_click(context: RequestContext, body: ClassicClick) -> web.Response:
    """The session's id is its password."""
    return await _call(
        context, "classic.click", body.session_id, Reveal(row=body.row, col=body.col).to_json()
    )


async def _call(context: RequestContext, name: str, session_id: str, body: bytes) -> web.Response:
    # Only the hash goes any further. It is longer than any id on /api/v1, so no route there can name it.
    stream = f"classic-{hashlib.sha256(session_id.encode()).hexdigest()}"
    context.gateway.player_limit.count(stream)
    call = rpc.Call(name, stream, body, key=idempotency_key(stream, context.key, name.encode(), body))
    return answer((await context.gateway.rpc_client.call("minesweeper", call, stream)).body)
