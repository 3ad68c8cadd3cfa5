"""Board definitions, and the board that a game is played on."""

import re
from functools import partial
from typing import Any

from aiohttp import hdrs, web

from parlour_gateway.http.context import RequestContext, answer, limited
from parlour_gateway.http.strict_json import canonical
from parlour_gateway.messaging.operations import idempotency_key
from parlour_gateway.messaging.rpc_client import SLOW
from parlour_gateway.routes.games import read_as_viewer
from parlour_protocol import rpc
from parlour_protocol.boards import requests as r
from parlour_protocol.boards.routes import EDITS, PREFIX, Edit
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.ids import read_game_id
from parlour_protocol.queries import CommandQuery, PageQuery, Query, SnapshotQuery

_SERVICE = "boards"
_NUMBER = re.compile(r"-?[0-9]{1,15}")
_NAME = re.compile(r"[^\x00-\x1f\ud800-\udfff]+")
_ADMIN = rpc.Player(r.ADMIN, "Admin")

routes = web.RouteTableDef()


@routes.get(PREFIX)
@limited
async def list_boards(context: RequestContext) -> web.Response:
    query, caller = context.query(PageQuery), context.caller
    owner = _editor(context).id if query.mine else None
    params = {"owner": owner, "before": int(query.cursor) if query.cursor else None, "limit": query.limit}
    call = rpc.Call("list_boards", "", params=params)
    return answer((await context.gateway.rpc_client.call(_SERVICE, call, caller.player_id or "")).body)


@routes.get(f"{PREFIX}/catalogue")
@limited
async def read_catalogue(context: RequestContext) -> web.Response:
    return answer((await context.gateway.rpc_client.call(_SERVICE, rpc.Call("catalogue", ""), "")).body)


@routes.post(f"{PREFIX}/import")
@limited
async def import_boards(context: RequestContext) -> web.Response:
    player, params = _editor(context), {"name": context.query(r.ImportQuery).name}
    file = await context.file(context.gateway.settings.max_board_file_bytes)
    call = rpc.Call(
        "import_boards",
        "",
        file,
        player,
        idempotency_key(player.id, context.key, canonical(params), file),
        params,
    )
    return answer((await context.gateway.rpc_client.call(_SERVICE, call, "", SLOW)).body, 201)


@routes.get(PREFIX + "/{id}")
@limited
async def read_board(context: RequestContext) -> web.Response:
    params = _path(context) | context.query(SnapshotQuery).model_dump(by_alias=False)
    call = rpc.Call("read_board", "", params=params)
    return answer((await context.gateway.rpc_client.call(_SERVICE, call, str(params["id"]))).body)


@routes.get(PREFIX + "/{id}/validation")
@limited
async def validate_board(context: RequestContext) -> web.Response:
    return answer(await _compute(context, "validate", context.query(SnapshotQuery)))


@routes.get(PREFIX + "/{id}/analysis")
@limited
async def analyse_board(context: RequestContext) -> web.Response:
    return answer(await _compute(context, "analyse", context.query(r.AnalysisQuery)))


@routes.get(PREFIX + "/{id}/export")
@limited
async def export_board(context: RequestContext) -> web.Response:
    query = context.query(r.ExportQuery)
    file = await _compute(context, "export", query)
    kind = "text/csv; charset=utf-8" if query.format == "csv" else "application/json"
    saved_as = f'attachment; filename="board-{_path(context)["id"]}.{query.format}"'
    return web.Response(body=file, headers={hdrs.CONTENT_TYPE: kind, hdrs.CONTENT_DISPOSITION: saved_as})


@routes.get("/api/games/{public_id}/board")
@limited
async def read_game_board(context: RequestContext) -> web.Response:
    game = read_game_id(_SERVICE, context.path["public_id"])
    return await read_as_viewer(
        context, _SERVICE, game, rpc.Call("game_board", game, params={"player": context.caller.player_id})
    )


async def _edit(edit: Edit, context: RequestContext) -> web.Response:
    player, path = _editor(context), _path(context)
    body = canonical(await context.json()) if edit.body else b""
    stored_key = idempotency_key(player.id, context.key, edit.call.encode(), canonical(path), body)
    params = path | {"expected_version": context.query(CommandQuery).expected_version}
    call = rpc.Call(edit.call, "", body, player, stored_key, params)
    reply = await context.gateway.rpc_client.call(_SERVICE, call, str(path.get("id", "")))
    return answer(reply.body, edit.status) if edit.answer else web.Response(status=edit.status)


for _each in EDITS:
    # Left to itself, aiohttp matches no name that holds a brace.
    routes.route(_each.method, PREFIX + _each.path.replace("{name}", "{name:[^/]+}"))(
        limited(partial(_edit, _each))
    )


async def _compute(context: RequestContext, name: str, query: Query) -> bytes:
    params = _path(context) | query.model_dump(by_alias=False)
    params["caller"] = context.caller.player_id or context.address
    return (
        await context.gateway.rpc_client.call(
            _SERVICE, rpc.Call(name, "", params=params), str(params["id"]), SLOW
        )
    ).body


def _editor(context: RequestContext) -> rpc.Player:
    return _ADMIN if context.caller.role == "admin" else context.caller.as_player()


def _path(context: RequestContext) -> dict[str, Any]:
    """Only `name` is text. Whether a number is in range is for the service to say."""
    path: dict[str, Any] = {}
    for part, text in context.path.items():
        if part == "name" and _NAME.fullmatch(text):
            path[part] = text
        elif _NUMBER.fullmatch(text):
            path[part] = int(text)
        elif part == "id":
            raise Refusal(Code.BOARD_NOT_FOUND, "There is no such board; a board's id is a number.")
        else:
            raise Refusal(Code.VALIDATION_ERROR, f"The route's {part} is malformed.")
    return path
