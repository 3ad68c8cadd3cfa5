"""Board definitions, and the board that a game is played on."""

import re
from functools import partial
from typing import Any

from aiohttp import hdrs, web

from parlour_gateway.bus import SLOW
from parlour_gateway.claims import claim
from parlour_gateway.exchange import Exchange, answer, limited
from parlour_gateway.routes.games import look
from parlour_gateway.strict_json import canonical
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
async def list_boards(exchange: Exchange) -> web.Response:
    query, caller = exchange.query(PageQuery), exchange.caller
    owner = _editor(exchange).id if query.mine else None
    about = {"owner": owner, "before": int(query.cursor) if query.cursor else None, "limit": query.limit}
    call = rpc.Call("list_boards", "", about=about)
    return answer((await exchange.gateway.bus.ask(_SERVICE, call, caller.player_id or "")).body)


@routes.get(f"{PREFIX}/catalogue")
@limited
async def read_catalogue(exchange: Exchange) -> web.Response:
    return answer((await exchange.gateway.bus.ask(_SERVICE, rpc.Call("catalogue", ""), "")).body)


@routes.post(f"{PREFIX}/import")
@limited
async def import_boards(exchange: Exchange) -> web.Response:
    player, about = _editor(exchange), {"name": exchange.query(r.ImportQuery).name}
    file = await exchange.file(exchange.gateway.settings.max_board_file_bytes)
    call = rpc.Call(
        "import_boards", "", file, player, claim(player.id, exchange.key, canonical(about), file), about
    )
    return answer((await exchange.gateway.bus.ask(_SERVICE, call, "", SLOW)).body, 201)


@routes.get(PREFIX + "/{id}")
@limited
async def read_board(exchange: Exchange) -> web.Response:
    about = _path(exchange) | exchange.query(SnapshotQuery).model_dump(by_alias=False)
    call = rpc.Call("read_board", "", about=about)
    return answer((await exchange.gateway.bus.ask(_SERVICE, call, str(about["id"]))).body)


@routes.get(PREFIX + "/{id}/validation")
@limited
async def validate_board(exchange: Exchange) -> web.Response:
    return answer(await _study(exchange, "validate", exchange.query(SnapshotQuery)))


@routes.get(PREFIX + "/{id}/analysis")
@limited
async def analyse_board(exchange: Exchange) -> web.Response:
    return answer(await _study(exchange, "analyse", exchange.query(r.AnalysisQuery)))


@routes.get(PREFIX + "/{id}/export")
@limited
async def export_board(exchange: Exchange) -> web.Response:
    query = exchange.query(r.ExportQuery)
    file = await _study(exchange, "export", query)
    kind = "text/csv; charset=utf-8" if query.format == "csv" else "application/json"
    saved_as = f'attachment; filename="board-{_path(exchange)["id"]}.{query.format}"'
    return web.Response(body=file, headers={hdrs.CONTENT_TYPE: kind, hdrs.CONTENT_DISPOSITION: saved_as})


@routes.get("/api/games/{public_id}/board")
@limited
async def read_game_board(exchange: Exchange) -> web.Response:
    game = read_game_id(_SERVICE, exchange.path["public_id"])
    return await look(
        exchange, _SERVICE, game, rpc.Call("game_board", game, about={"player": exchange.caller.player_id})
    )


async def _edit(edit: Edit, exchange: Exchange) -> web.Response:
    player, path = _editor(exchange), _path(exchange)
    body = canonical(await exchange.json()) if edit.body else b""
    claimed = claim(player.id, exchange.key, edit.call.encode(), canonical(path), body)
    about = path | {"expected_version": exchange.query(CommandQuery).expected_version}
    call = rpc.Call(edit.call, "", body, player, claimed, about)
    reply = await exchange.gateway.bus.ask(_SERVICE, call, str(path.get("id", "")))
    return answer(reply.body, edit.status) if edit.answer else web.Response(status=edit.status)


for _each in EDITS:
    # Left to itself, aiohttp matches no name that holds a brace.
    routes.route(_each.method, PREFIX + _each.path.replace("{name}", "{name:[^/]+}"))(
        limited(partial(_edit, _each))
    )


async def _study(exchange: Exchange, name: str, query: Query) -> bytes:
    about = _path(exchange) | query.model_dump(by_alias=False)
    about["caller"] = exchange.caller.player_id or exchange.address
    return (
        await exchange.gateway.bus.ask(_SERVICE, rpc.Call(name, "", about=about), str(about["id"]), SLOW)
    ).body


def _editor(exchange: Exchange) -> rpc.Player:
    return _ADMIN if exchange.caller.role == "admin" else exchange.caller.as_player()


def _path(exchange: Exchange) -> dict[str, Any]:
    """Only `name` is text. Whether a number is in range is for the service to say."""
    path: dict[str, Any] = {}
    for part, text in exchange.path.items():
        if part == "name" and _NAME.fullmatch(text):
            path[part] = text
        elif _NUMBER.fullmatch(text):
            path[part] = int(text)
        elif part == "id":
            raise Refusal(Code.BOARD_NOT_FOUND, "There is no such board; a board's id is a number.")
        else:
            raise Refusal(Code.VALIDATION_ERROR, f"The route's {part} is malformed.")
    return path
