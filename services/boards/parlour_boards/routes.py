"""Board definitions, their totals, and the board that a game is played on."""

import re
from typing import Annotated, Any, get_args

import msgspec
from aiohttp import hdrs, web
from pydantic import Field

from parlour_boards import import_routes
from parlour_boards.callers import editor_of
from parlour_boards.file_names import content_disposition
from parlour_boards.plugin import GAME
from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_gateway.http.strict_json import canonical
from parlour_gateway.messaging.operations import idempotency_key
from parlour_gateway.messaging.rpc_client import SLOW
from parlour_gateway.routes.auditing import audited, path_number
from parlour_gateway.routes.games import read_as_viewer, viewer_of
from parlour_protocol import rpc
from parlour_protocol.boards import documents as answers
from parlour_protocol.boards import requests as r
from parlour_protocol.boards.actions import Label, Place
from parlour_protocol.boards.definition import Id
from parlour_protocol.boards.game import GameBoard
from parlour_protocol.boards.playtests import Playtest, PlaytestQuery
from parlour_protocol.boards.routes import EDITS, PREFIX, Edit
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.holdings import Author
from parlour_protocol.queries import CommandQuery, PageQuery, Query, SnapshotQuery
from parlour_protocol.stats import BoardTotals

_SERVICE = "boards"
_NUMBER = re.compile(r"-?[0-9]{1,15}")
_NAME = re.compile(r"[^\x00-\x1f\ud800-\udfff]+")
_ID_OR_CLASSIC = re.compile(r"classic|[1-9][0-9]{0,14}")

_BOARD = PREFIX + "/{id}"
_READING: dict[str, Any] = {"access": Access.READER, "path_params": {"id": Id}}
_PATH_PARAMS = {"id": Id, "tile_id": Id, "city_id": Id, "position": Place, "name": Label}
_EXAMPLES = {
    "create_board": {"template": "quick"},
    "change_board": {"name": "Harbour"},
    "initialize": {"force": False},
    "add_tile": {"title": "Toll", "action": {"type": "pay", "amount": 50}},
    "change_tile": {"title": "Gate"},
    "add_city": {"title": "Lisbon", "base_price": 120},
    "change_city": {"base_price": 140},
    "add_position": {"position": 2, "tile_id": 1},
    "set_position": {"tile_id": 1},
    "swap": {"one": 1, "other": 2},
    "restore": {"version": 60},
    "set_group": {"name": "Coast", "color": "#2f7458"},
    "set_deck": {"cards": [{"text": "A gift", "action": {"type": "collect", "amount": 20}}]},
}


class _Named(msgspec.Struct):
    name: str


class _Document(msgspec.Struct):
    """A board's name alone, which is quick to read from a large document."""

    board: _Named


routes = RouteTable("Board design")


@routes.get(PREFIX, "List boards", answers.BoardList, access=Access.READER)
async def list_boards(context: RequestContext, query: PageQuery) -> web.Response:
    caller = context.caller
    owner = editor_of(context).id if query.mine else None
    params = {"owner": owner, "before": int(query.cursor) if query.cursor else None, "limit": query.limit}
    call = rpc.Call("list_boards", "", params=params)
    return answer((await context.gateway.rpc_client.call(_SERVICE, call, caller.player_id or "")).body)


@routes.get(f"{PREFIX}/catalogue", "List templates and themes", answers.Catalogue)
async def read_catalogue(context: RequestContext) -> web.Response:
    return answer((await context.gateway.rpc_client.call(_SERVICE, rpc.Call("catalogue", ""), "")).body)


routes.routes += import_routes.routes.routes


@routes.get(_BOARD, "Read a board", answers.BoardDocument, path_params={"id": Id})
async def read_board(context: RequestContext, query: SnapshotQuery) -> web.Response:
    return answer(await _document(context, query))


@routes.get(f"{_BOARD}/validation", "Check for problems", answers.Validation, **_READING)
async def validate_board(context: RequestContext, query: SnapshotQuery) -> web.Response:
    return answer(await _compute(context, "validate", query))


@routes.get(
    f"{_BOARD}/analysis",
    "Work out landing odds and rents",
    answers.Analysis,
    extra_errors=(409, 503),
    **_READING,
)
async def analyse_board(context: RequestContext, query: r.AnalysisQuery) -> web.Response:
    return answer(await _compute(context, "analyse", query))


@routes.get(f"{_BOARD}/playtest", "Have bots play a board", Playtest, extra_errors=(409, 503), **_READING)
async def playtest_board(context: RequestContext, query: PlaytestQuery) -> web.Response:
    """Each request plays on for a moment. Repeat it, with the answer's `version`, until it is `done`."""
    return answer(await _compute(context, "playtest", query))


@routes.get(f"{_BOARD}/export", "Export a file", import_routes.FILE, **_READING)
async def export_board(context: RequestContext, query: r.ExportQuery) -> web.Response:
    file = await _compute(context, "export", query)
    kind = "text/csv; charset=utf-8" if query.format == "csv" else "application/json"
    name = msgspec.json.decode(await _document(context, query), type=_Document).board.name
    saved_as = content_disposition(name, f"board-{_path(context)['id']}", query.format)
    return web.Response(body=file, headers={hdrs.CONTENT_TYPE: kind, hdrs.CONTENT_DISPOSITION: saved_as})


@routes.get(
    "/api/v1/stats/boards/{board}/squares",
    "Read landings and rents",
    BoardTotals,
    tag="Stats",
    path_params={
        "board": Annotated[str, Field(pattern=f"^({_ID_OR_CLASSIC.pattern})$", examples=["classic"])]
    },
)
async def read_board_totals(context: RequestContext) -> web.Response:
    if not _ID_OR_CLASSIC.fullmatch(board := context.path["board"]):
        raise Refusal(Code.BOARD_NOT_FOUND, "A board is named by its id, or `classic` for the default one.")
    return answer(await context.ask(_SERVICE, "board_totals", board=board))


@routes.get(
    "/api/v1/stats/boards/templates/{template}/squares",
    "Read a template's landings and rents",
    BoardTotals,
    tag="Stats",
    path_params={"template": r.TemplateName},
)
async def read_template_totals(context: RequestContext) -> web.Response:
    if (template := context.path["template"]) not in get_args(r.TemplateName):
        raise Refusal(Code.BOARD_NOT_FOUND, "There is no such template.")
    return answer(await context.ask(_SERVICE, "board_totals", board=template))


@routes.get(
    "/api/games/{public_id}/board",
    "Read the board that a game is played on",
    GameBoard,
    tag=GAME.api_tag,
    access=Access.READER,
    path_params={"public_id": Annotated[str, Field(pattern=GAME.ids.pattern)]},
)
async def read_game_board(context: RequestContext) -> web.Response:
    game = GAME.ids.read(context.path["public_id"])
    return await read_as_viewer(
        context, _SERVICE, game, rpc.Call("game_board", game, params={"player": viewer_of(context)})
    )


@routes.route(
    "DELETE",
    "/api/v1/admin/boards/{id}",
    "Remove a board",
    tag="Moderation",
    access=Access.MODERATOR,
    status=204,
    path_params={"id": Id},
)
async def remove_board(context: RequestContext) -> web.Response:
    """It is taken from everyone, at every version."""
    board = path_number(context, "id", Code.BOARD_NOT_FOUND, "board")
    async with audited(context, "remove_board", f"boards/{board}") as entry:
        author = await context.ask(_SERVICE, "remove_board", id=board)
        entry.player = Author.model_validate_json(author, extra="ignore").player_id
    return web.Response(status=204)


def _declare(edit: Edit) -> None:
    @routes.route(
        edit.method,
        PREFIX + edit.path,
        edit.summary,
        edit.answer,
        name=edit.call,
        status=edit.status,
        access=Access.EDITOR,
        query=CommandQuery if edit.path else None,
        body=edit.body,
        example=_EXAMPLES.get(edit.call),
        path_params={part: type_ for part, type_ in _PATH_PARAMS.items() if f"{{{part}}}" in edit.path},
        idempotent=True,
        extra_errors=(404, 413, 503),
    )
    async def handle(context: RequestContext, query: CommandQuery | None = None) -> web.Response:
        player, path = editor_of(context), _path(context)
        body = canonical(await context.json()) if edit.body else b""
        stored_key = idempotency_key(player.id, context.key, edit.call.encode(), canonical(path), body)
        params = path | {"expected_version": query.expected_version if query else None}
        call = rpc.Call(edit.call, "", body, player, stored_key, params)
        reply = await context.gateway.rpc_client.call(_SERVICE, call, str(path.get("id", "")))
        return answer(reply.body, edit.status) if edit.answer else web.Response(status=edit.status)


for _each in EDITS:
    _declare(_each)


async def _document(context: RequestContext, query: SnapshotQuery) -> bytes:
    params = _path(context) | {"version": query.version}
    call = rpc.Call("read_board", "", params=params)
    return (await context.gateway.rpc_client.call(_SERVICE, call, str(params["id"]))).body


async def _compute(context: RequestContext, name: str, query: Query) -> bytes:
    params = _path(context) | query.model_dump(by_alias=False)
    params["caller"] = context.caller.player_id or context.address
    return (
        await context.gateway.rpc_client.call(
            _SERVICE, rpc.Call(name, "", params=params), str(params["id"]), SLOW
        )
    ).body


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
