"""Players' reports, and the export of a player's own data."""

from typing import Any

import msgspec
from aiohttp import hdrs, web

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.messaging.rpc_client import SLOW
from parlour_gateway.routes import evidence
from parlour_protocol import rpc
from parlour_protocol.moderation import PersonalData, ReportReceipt, ReportRequest

routes = RouteTable("Accounts")


@routes.post(
    "/api/v1/reports",
    "Report a chat line, a name or a board",
    ReportReceipt,
    status=201,
    access=Access.PLAYER,
    example={"subject": {"type": "board", "board": 1}, "reason": "Its name is a slur."},
    extra_statuses=(200,),
    extra_errors=(404, 503),
)
async def report(context: RequestContext, body: ReportRequest) -> web.Response:
    """It must be one that you can see. A repeat gets 200 and the first report's id."""
    found = await evidence.gather(context, body.subject)
    params = {"reporter": context.caller.as_player().id, "reason": body.reason}
    receipt = await context.gateway.players.call(rpc.Call("file_report", "", found.to_json(), params=params))
    is_repeat = ReportReceipt.model_validate_json(receipt, extra="ignore").repeat
    return answer(receipt, 200 if is_repeat else 201)


@routes.get(
    "/api/v1/me/export",
    "Download all that is held about you",
    PersonalData,
    access=Access.PLAYER,
    allow_head=False,
)
async def export_my_data(context: RequestContext) -> web.Response:
    """It is whole or not given: if any service is down, the answer is 503."""
    player, gateway = context.caller.as_player(), context.gateway
    # A silent service is tried first, so that retries through an outage use up nobody's allowance.
    for kind in gateway.games:
        if not gateway.replicas.is_alive(kind):
            await context.ask(kind, "record", player=player.id)
    own = await context.ask_players("export_player", player=player.id, token_name=player.name)
    games = {kind: await _held_by(context, kind, player.id) for kind in gateway.games}
    whole = PersonalData.model_validate_json(own, extra="ignore").model_copy(update={"games": games})
    response = answer(whole.to_json())
    response.headers[hdrs.CONTENT_DISPOSITION] = 'attachment; filename="parlour-my-data.json"'
    response.headers[hdrs.CACHE_CONTROL] = "no-store"
    return response


async def _held_by(context: RequestContext, kind: str, player: str) -> dict[str, Any]:
    """Every page of a game's service's answer, with their lists joined."""
    held: dict[str, Any] = {}
    cursor = None
    while True:
        call = rpc.Call("export_player", "", params={"player": player, "cursor": cursor})
        page = msgspec.json.decode((await context.gateway.rpc_client.call(kind, call, player, SLOW)).body)
        cursor = page.pop("nextCursor")
        for name, part in page.items():
            if isinstance(part, list):
                held.setdefault(name, []).extend(part)
            else:
                held[name] = part
        if cursor is None:
            return held
