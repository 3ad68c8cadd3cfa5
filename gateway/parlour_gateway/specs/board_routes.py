"""The routes that design boards."""

from collections.abc import Iterator
from functools import partial

from parlour_gateway.specs.route import CSV, JSON, Access, Route
from parlour_gateway.specs.schemas import Json
from parlour_protocol.boards import documents as answers
from parlour_protocol.boards import requests as r
from parlour_protocol.boards.actions import Label, Place
from parlour_protocol.boards.definition import BoardFile, Id
from parlour_protocol.boards.routes import EDITS, PREFIX
from parlour_protocol.queries import CommandQuery, PageQuery, SnapshotQuery

_PATH_PARAMS = {"id": Id, "tile_id": Id, "city_id": Id, "position": Place, "name": Label}
_EXAMPLES: dict[str, Json] = {
    "create_board": {"template": "quick"},
    "change_board": {"name": "Harbour"},
    "initialize": {"force": False},
    "add_tile": {"title": "Toll", "action": {"type": "pay", "amount": 50}},
    "change_tile": {"title": "Gate"},
    "add_city": {"title": "Lisbon", "base_price": 120},
    "change_city": {"base_price": 140},
    "add_position": {"position": 2, "tile_id": 1},
    "set_position": {"tile_id": 1},
    "set_group": {"name": "Coast", "color": "#2f7458"},
    "set_deck": {"cards": [{"text": "A gift", "action": {"type": "collect", "amount": 20}}]},
}


def boards() -> Iterator[Route]:
    one = PREFIX + "/{id}"
    read_route = partial(Route, access=Access.READER, path_params={"id": Id}, query=SnapshotQuery)
    yield Route(
        "list_boards", "GET", PREFIX, "List boards", answers.BoardList, access=Access.READER, query=PageQuery
    )
    yield Route(
        "read_catalogue", "GET", f"{PREFIX}/catalogue", "List templates and themes", answers.Catalogue
    )
    yield read_route("read_board", "GET", one, "Read a board", answers.BoardDocument, access=Access.OPEN)
    for edit in EDITS:
        yield Route(
            edit.call,
            edit.method,
            PREFIX + edit.path,
            edit.summary,
            edit.answer,
            edit.status,
            Access.EDITOR,
            edit.body,
            _EXAMPLES.get(edit.call),
            CommandQuery if edit.path else None,
            {part: type_ for part, type_ in _PATH_PARAMS.items() if f"{{{part}}}" in edit.path},
            idempotent=True,
            extra_errors=(404, 413, 503),
        )
    yield read_route("validate_board", "GET", f"{one}/validation", "Check for problems", answers.Validation)
    yield read_route(
        "analyse_board",
        "GET",
        f"{one}/analysis",
        "Work out landing odds and rents",
        answers.Analysis,
        query=r.AnalysisQuery,
        extra_errors=(409, 503),
    )
    file = {JSON: BoardFile, CSV: str}
    yield read_route("export_board", "GET", f"{one}/export", "Export a file", file, query=r.ExportQuery)
    yield Route(
        "import_boards",
        "POST",
        f"{PREFIX}/import",
        "Import a file",
        answers.Imported,
        201,
        Access.EDITOR,
        file,
        query=r.ImportQuery,
        idempotent=True,
        description="The body is the file itself. Other programs' JSON and CSV are read too, with warnings.",
    )
