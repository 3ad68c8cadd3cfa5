"""The projections: leaderboards, records, win rates and boards' totals."""

import asyncio
import re
from typing import Any

from aiohttp import web

from parlour_gateway.http.context import RequestContext, answer, limited
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.ids import read_kind
from parlour_protocol.minesweeper import LEVELS
from parlour_protocol.services import SERVICES
from parlour_protocol.stats import LeaderboardQuery, PlayerRecord, Record

routes = web.RouteTableDef()

PLAYER = re.compile(r"p_[0-9a-f]{24}")
BOARD = re.compile(r"classic|[1-9][0-9]{0,14}")


@routes.get("/api/v1/leaderboards/minesweeper/{level}")
@limited
async def read_leaderboard(context: RequestContext) -> web.Response:
    level, query = context.path["level"], context.query(LeaderboardQuery)
    if level not in LEVELS:
        raise Refusal(Code.NOT_FOUND, f"There is no such level; the levels are {', '.join(LEVELS)}.")
    return answer(
        await _query(context, "minesweeper", "leaderboard", level=level, **query.model_dump(by_alias=False))
    )


@routes.get("/api/v1/players/{player_id}/record")
@limited
async def read_record(context: RequestContext) -> web.Response:
    player = context.path["player_id"]
    player = context.caller.as_player().id if player == "me" else player
    if not PLAYER.fullmatch(player):
        raise Refusal(Code.NOT_FOUND, "That is not a player's id, nor `me`.")

    async def record(service: str) -> Record | None:
        try:
            return Record.model_validate_json(
                await _query(context, service, "record", player=player),
                extra="ignore",  # A newer replica may answer.
            )
        except Refusal as refusal:
            if refusal.code is not Code.UNAVAILABLE:
                raise
            return None

    records = dict(zip(SERVICES, await asyncio.gather(*map(record, SERVICES)), strict=True))
    games = {service: found for service, found in records.items() if found}
    if not games:
        raise Refusal(Code.UNAVAILABLE, "No service answers.", retry_after=1)
    return answer(
        PlayerRecord(player_id=player, games=games, missing=[*sorted(records.keys() - games)]).to_json()
    )


@routes.get("/api/v1/stats/{kind}/wins")
@limited
async def read_win_rates(context: RequestContext) -> web.Response:
    return answer(await _query(context, read_kind(context.path["kind"]), "win_rates"))


@routes.get("/api/v1/stats/boards/{board}/squares")
@limited
async def read_board_totals(context: RequestContext) -> web.Response:
    if not BOARD.fullmatch(board := context.path["board"]):
        raise Refusal(Code.BOARD_NOT_FOUND, "A board is named by its id, or `classic` for the default one.")
    return answer(await _query(context, "boards", "board_totals", board=board))


@routes.get("/api/v1/projections/{service}")
@limited
async def read_projection_status(context: RequestContext) -> web.Response:
    context.caller.require_analyst()
    return answer(await _query(context, read_kind(context.path["service"]), "projection_status"))


@routes.post("/api/v1/projections/{service}/rebuild")
@limited
async def rebuild_projections(context: RequestContext) -> web.Response:
    context.caller.require_admin()
    return answer(await _query(context, read_kind(context.path["service"]), "rebuild_projections"), 202)


async def _query(context: RequestContext, service: str, name: str, **params: Any) -> bytes:
    return (
        await context.gateway.rpc_client.call(service, rpc.Call(name, "", params=params), context.address)
    ).body
