"""What moderators do about players, and their lists of reports and of their own deeds."""

import re
from typing import Any

from aiohttp import web

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.routes.auditing import audited, path_number, path_player
from parlour_process.clock import local_ms
from parlour_protocol import moderation as m
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.holdings import NamedPlayers

routes = RouteTable("Moderation")

_PLAYER_ID = re.compile(m.PLAYER_ID)
_LONGEST_BAN_MS = 200 * 365 * 24 * 3600 * 1000
_BAN = "/api/v1/admin/players/{player_id}/ban"
_MODERATOR = "/api/v1/admin/players/{player_id}/moderator"
_OF_PLAYER: dict[str, Any] = {"access": Access.MODERATOR, "path_params": {"player_id": m.PlayerId}}
_APPOINTING = _OF_PLAYER | {"access": Access.ADMIN, "status": 204}


@routes.get("/api/v1/admin/players", "Find players", m.FoundPlayers, access=Access.MODERATOR)
async def find_players(context: RequestContext, query: m.PlayerSearch) -> web.Response:
    """A guest is found by their id, or by a name that they played under."""
    # A name stays out of the log, where erasure could not tell whose it is.
    sought = query.q if _PLAYER_ID.fullmatch(query.q or "") else None
    async with audited(context, "find_players", "players", player=sought):
        named, missing = await _named_in_games(context, query)
        params = query.model_dump() | {"named": named, "missing": missing}
        return answer(await context.ask_players("find_players", **params))


@routes.route("PUT", _BAN, "Ban a player", m.FoundPlayer, example={"reason": "Abuse in chat"}, **_OF_PLAYER)
async def ban_player(context: RequestContext, body: m.BanRequest) -> web.Response:
    """It takes the place of any earlier ban. Their scores leave the leaderboards while it lasts."""
    until = int(body.until.timestamp() * 1000) if body.until else None
    if until is not None and not 0 < until - local_ms() <= _LONGEST_BAN_MS:
        raise Refusal(
            Code.VALIDATION_ERROR, "`until` must be within the next 200 years. Leave it out to ban for good."
        )
    return answer(await _act_on_player(context, "ban", "ban", reason=body.reason, until=until))


@routes.route("DELETE", _BAN, "Lift a ban", status=204, **_OF_PLAYER)
async def unban_player(context: RequestContext) -> web.Response:
    await _act_on_player(context, "unban", "unban")
    return web.Response(status=204)


@routes.route("PUT", _MODERATOR, "Make an account a moderator", **_APPOINTING)
async def make_moderator(context: RequestContext) -> web.Response:
    await _act_on_player(context, "make_moderator", "set_moderator")
    return web.Response(status=204)


@routes.route("DELETE", _MODERATOR, "Make a moderator an ordinary account", **_APPOINTING)
async def unmake_moderator(context: RequestContext) -> web.Response:
    await _act_on_player(context, "unmake_moderator", "set_moderator")
    return web.Response(status=204)


@routes.get("/api/v1/admin/reports", "Read players' reports", m.ReportList, access=Access.MODERATOR)
async def read_reports(context: RequestContext, query: m.ReportSearch) -> web.Response:
    async with audited(context, "read_reports", "reports", player=query.player):
        return answer(await context.ask_players("read_reports", **query.model_dump()))


@routes.post(
    "/api/v1/admin/reports/{report_id}/close",
    "Close a report",
    m.Report,
    access=Access.MODERATOR,
    path_params={"report_id": m.RowId},
    example={"note": "The line is removed."},
)
async def close_report(context: RequestContext, body: m.CloseRequest) -> web.Response:
    """A report that is closed already stays as it is."""
    number = path_number(context, "report_id", Code.NOT_FOUND, "report")
    async with audited(context, "close_report", f"reports/{number}") as entry:
        closed = await context.ask_players("close_report", id=number, actor=entry.deed.actor, note=body.note)
        entry.player = m.Report.model_validate_json(closed, extra="ignore").player_id
        return answer(closed)


@routes.get("/api/v1/admin/audit", "Read what moderators did", m.AuditLog, access=Access.MODERATOR)
async def read_audit(context: RequestContext, query: m.AuditSearch) -> web.Response:
    async with audited(context, "read_audit", "audit", player=query.player):
        return answer(await context.ask_players("read_audit", **query.model_dump()))


async def _act_on_player(context: RequestContext, action: m.Action, call: str, **details: Any) -> bytes:
    player = path_player(context)
    async with audited(context, action, f"players/{player}", player=player, **details) as entry:
        return await context.gateway.players.call(rpc.Call(call, player, entry.deed.to_json()))


async def _named_in_games(
    context: RequestContext, query: m.PlayerSearch
) -> tuple[dict[str, list[str]], list[str]]:
    """The names that match, by player, and the services that did not answer."""
    if query.q is None:
        return {}, []
    try:
        answers, missing = await context.ask_every_service(
            NamedPlayers, "find_players", q=query.q, after=query.cursor, limit=query.limit + 1
        )
    except Refusal as refusal:
        if refusal.code is not Code.UNAVAILABLE:
            raise
        return {}, sorted(context.gateway.games)
    named: dict[str, list[str]] = {}
    for found in (each for page in answers.values() for each in page.players):
        if found.name not in named.setdefault(found.player_id, []):
            named[found.player_id].append(found.name)
    return named, missing
