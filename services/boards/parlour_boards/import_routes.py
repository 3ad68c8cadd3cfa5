"""Importing a file of boards, and trying it first."""

from aiohttp import web

from parlour_boards.callers import editor_of
from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import CSV, JSON, RouteTable
from parlour_gateway.http.strict_json import canonical
from parlour_gateway.messaging.operations import idempotency_key
from parlour_gateway.messaging.rpc_client import SLOW
from parlour_protocol import rpc
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.documents import Imported, ImportPreview
from parlour_protocol.boards.imports import MappingQuery
from parlour_protocol.boards.requests import ImportQuery
from parlour_protocol.boards.routes import PREFIX

FILE = {JSON: BoardFile, CSV: str}

routes = RouteTable("Board design")


@routes.post(
    f"{PREFIX}/import",
    "Import a file",
    Imported,
    status=201,
    extra_statuses=(200,),
    access=Access.EDITOR,
    body=FILE,
    idempotent=True,
)
async def import_boards(context: RequestContext, query: ImportQuery) -> web.Response:
    """The body is the file itself: ours, or another program's JSON, CSV or workbook.

    What is unclear is refused, with the `map` to give. `dryRun` answers 200, and stores nothing.
    """
    if query.dry_run:
        return answer(await _send(context, "try_import", query))
    # An older replica would ignore a mapping, so it must not know the call that has one.
    return answer(await _send(context, "import_mapped" if query.map else "import_boards", query), 201)


@routes.post(f"{PREFIX}/import/preview", "Preview an import", ImportPreview, access=Access.EDITOR, body=FILE)
async def preview_import(context: RequestContext, query: MappingQuery) -> web.Response:
    """A dry run that answers 200 for a file that would be refused too, with the columns that it found."""
    return answer(await _send(context, "preview_import", query))


async def _send(context: RequestContext, name: str, query: MappingQuery) -> bytes:
    player, params = editor_of(context), {"name": query.name} | ({"map": query.map} if query.map else {})
    file = await context.file(context.gateway.settings.max_board_file_bytes)
    key = idempotency_key(player.id, context.key, canonical(params), file)
    call = rpc.Call(name, "", file, player, key, params)
    return (await context.gateway.rpc_client.call("boards", call, "", SLOW)).body
