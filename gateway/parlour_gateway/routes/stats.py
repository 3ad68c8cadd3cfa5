"""The projections that every game has: players' records, and win rates."""

import re
from typing import Annotated

from aiohttp import web
from pydantic import Field

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import OfGame, RouteTable
from parlour_gateway.routes.feed import OF_LOG
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.log import ProjectionStatus
from parlour_protocol.moderation import PLAYER_ID
from parlour_protocol.stats import PlayerRecord, Record, WinRates

routes = RouteTable("Stats")

_PLAYER = re.compile(PLAYER_ID)
# A parameter's schema stays as it was released, though the route takes more.
_RELEASED_PATTERN = "^(me|p_[0-9a-f]{24})$"
_PROJECTIONS = "/api/v1/projections/{service}"


@routes.get(
    "/api/v1/players/{player_id}/record",
    "Read a player's record",
    PlayerRecord,
    access=Access.READER,
    path_params={"player_id": Annotated[str, Field(pattern=_RELEASED_PATTERN, examples=["me"])]},
)
async def read_record(context: RequestContext) -> web.Response:
    """It also takes the id of a backend's user, which begins with `x_`."""
    player = context.path["player_id"]
    player = context.caller.as_player().id if player == "me" else player
    if not _PLAYER.fullmatch(player):
        raise Refusal(Code.NOT_FOUND, "That is not a player's id, nor `me`.")
    games, missing = await context.ask_every_service(Record, "record", player=player)
    return answer(PlayerRecord(player_id=player, games=games, missing=missing).to_json())


@routes.get(
    "/api/v1/stats/{kind}/wins", "Read win rates by seat", WinRates, path_params={"kind": OfGame.KIND}
)
async def read_win_rates(context: RequestContext) -> web.Response:
    return answer(await context.ask(context.kind(), "win_rates"))


@routes.get(
    _PROJECTIONS,
    "See how far projections have read",
    ProjectionStatus,
    access=Access.ANALYST,
    tag="Event log",
    **OF_LOG,
)
async def read_projection_status(context: RequestContext) -> web.Response:
    return answer(await context.ask(context.kind("service"), "projection_status"))


@routes.post(
    f"{_PROJECTIONS}/rebuild",
    "Remake projections from the log",
    ProjectionStatus,
    status=202,
    access=Access.ADMIN,
    tag="Event log",
    **OF_LOG,
)
async def rebuild_projections(context: RequestContext) -> web.Response:
    return answer(await context.ask(context.kind("service"), "rebuild_projections"), 202)
