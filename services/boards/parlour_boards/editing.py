"""The RPC handlers that change boards."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import TypeAdapter

from parlour_boards.design import copies, creation, documents, restoring, specials, swapping
from parlour_boards.design.editor import Editor, checked
from parlour_boards.design.events import BoardDeleted
from parlour_boards.design.state import IDS_PER_BOARD, Design, stream_of
from parlour_boards.design.templates import template
from parlour_boards.repository import BoardRepository, existing
from parlour_engine.core.events import Data, Event
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.service import CallHandler
from parlour_protocol import rpc
from parlour_protocol.boards import definition as d
from parlour_protocol.boards import requests as r
from parlour_protocol.boards.actions import Definition, Label
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.wire import Wire, check, parse

D = TypeVar("D", bound=Definition)

_LABEL: TypeAdapter[str] = TypeAdapter(Label)


class EditCalls:
    """Each public method answers the call of its name.

    `call.params` holds what was in the route's path and query.
    """

    def __init__(self, boards: BoardRepository) -> None:
        self._boards = boards

    def calls(self) -> dict[str, CallHandler]:
        methods = (
            *(self.create_board, self.change_board, self.delete_board, self.initialize),
            *(
                self.add_tile,
                self.change_tile,
                self.delete_tile,
                self.add_city,
                self.change_city,
                self.delete_city,
            ),
            *(self.add_position, self.set_position, self.clear_position, self.swap, self.restore),
            *(self.set_group, self.delete_group, self.set_deck, self.delete_deck),
        )
        return {method.__name__: method for method in methods}

    async def create_board(self, call: rpc.Call, expires: int) -> bytes:
        request = _body(r.NewBoard, call)
        header = request.model_dump(include=set(d.Header.model_fields), exclude_none=True)
        if request.size:
            file = creation.blank(checked(d.Header, header, "board"))
        else:
            try:
                source = await self._source_of(request)
            except Refusal:
                # The repeat of a copy is answered even if its source has since been deleted.
                if repeat := await self._boards.designs.find_repeat(envelope_of(call, expires)):
                    return documents.document(await self._boards.unless_removed(repeat)).to_json()
                raise
            file = checked(d.BoardFile, source.model_dump() | header, "board")
        [design] = await self._boards.add(envelope_of(call, expires), [file])
        return documents.document(design).to_json()

    async def change_board(self, call: rpc.Call, expires: int) -> bytes:
        changes = _fields_set(r.BoardChanges, call)
        return await self._edit(
            call, expires, lambda editor: editor.change_header(changes), documents.document
        )

    async def delete_board(self, call: rpc.Call, expires: int) -> bytes:
        return await self._edit(call, expires, lambda editor: editor.emit(BoardDeleted()))

    async def initialize(self, call: rpc.Call, expires: int) -> bytes:
        force = _body(r.Initialize, call).force
        return await self._edit(
            call, expires, lambda editor: specials.initialize(editor, force), documents.initialized
        )

    async def add_tile(self, call: rpc.Call, expires: int) -> bytes:
        fields = _fields_set(r.NewTile, call)
        source = fields.pop("copy_of", None)
        source_board = await self._board_of(source)

        def add(editor: Editor) -> None:
            editor.add_tile(copies.tile(source_board, source) | fields if source else fields)

        return await self._edit(
            call,
            expires,
            add,
            lambda design: documents.tile(design, design.last_tile_id),
        )

    async def change_tile(self, call: rpc.Call, expires: int) -> bytes:
        tile, changes = call.params["tile_id"], _fields_set(r.TileChanges, call)
        return await self._edit(
            call,
            expires,
            lambda editor: editor.change_tile(tile, changes),
            lambda design: documents.tile(design, tile),
        )

    async def delete_tile(self, call: rpc.Call, expires: int) -> bytes:
        return await self._edit(call, expires, lambda editor: editor.delete_tile(call.params["tile_id"]))

    async def add_city(self, call: rpc.Call, expires: int) -> bytes:
        fields = _fields_set(r.NewCity, call)
        source = fields.pop("copy_of", None)
        source_board = await self._board_of(source)

        def add(editor: Editor) -> None:
            titled = not fields.get("tile_id")
            editor.add_city(copies.city(source_board, source, titled) | fields if source else fields)

        return await self._edit(
            call,
            expires,
            add,
            lambda design: documents.city(design, design.last_city_id),
        )

    async def change_city(self, call: rpc.Call, expires: int) -> bytes:
        city, changes = call.params["city_id"], _fields_set(r.CityChanges, call)
        return await self._edit(
            call,
            expires,
            lambda editor: editor.change_city(city, changes),
            lambda design: documents.city(design, city),
        )

    async def delete_city(self, call: rpc.Call, expires: int) -> bytes:
        return await self._edit(call, expires, lambda editor: editor.delete_city(call.params["city_id"]))

    async def add_position(self, call: rpc.Call, expires: int) -> bytes:
        request = _body(d.Position, call)
        return await self._fill(call, expires, request.position, request, replacing=False)

    async def set_position(self, call: rpc.Call, expires: int) -> bytes:
        request, place = _body(r.Refilling, call), call.params["position"]
        if request.position not in (None, place):
            raise Refusal(
                Code.VALIDATION_ERROR, f"The route names position {place}, and the body {request.position}."
            )
        return await self._fill(call, expires, place, request, replacing=True)

    async def clear_position(self, call: rpc.Call, expires: int) -> bytes:
        return await self._edit(call, expires, lambda editor: editor.clear(call.params["position"]))

    async def swap(self, call: rpc.Call, expires: int) -> bytes:
        request = _body(r.Swap, call)
        return await self._edit(
            call,
            expires,
            lambda editor: swapping.swap(editor, request.one, request.other),
            documents.document,
        )

    async def restore(self, call: rpc.Call, expires: int) -> bytes:
        then = await self._boards.get(call.params["id"], _body(r.Restore, call).version)
        return await self._edit(
            call, expires, lambda editor: restoring.restore(editor, then), documents.document
        )

    async def set_group(self, call: rpc.Call, expires: int) -> bytes:
        name, group = check(_LABEL, call.params["name"], "group name"), _body(d.Group, call)
        return await self._edit(call, expires, lambda editor: editor.set_group(name, group), lambda _: group)

    async def delete_group(self, call: rpc.Call, expires: int) -> bytes:
        return await self._edit(call, expires, lambda editor: editor.delete_group(call.params["name"]))

    async def set_deck(self, call: rpc.Call, expires: int) -> bytes:
        name, deck = check(_LABEL, call.params["name"], "deck name"), _body(r.NewDeck, call)
        return await self._edit(
            call, expires, lambda editor: editor.set_deck(name, deck.cards), lambda _: deck
        )

    async def delete_deck(self, call: rpc.Call, expires: int) -> bytes:
        return await self._edit(call, expires, lambda editor: editor.delete_deck(call.params["name"]))

    async def _fill(
        self, call: rpc.Call, expires: int, place: int, filling: d.Filling, replacing: bool
    ) -> bytes:
        return await self._edit(
            call,
            expires,
            lambda editor: editor.fill(place, filling, replacing=replacing),
            lambda design: documents.square(design, place),
        )

    async def _source_of(self, request: r.NewBoard) -> d.BoardFile:
        if request.template:
            return template(request.template)
        return documents.file(await self._boards.get(request.copy_of or 0))

    async def _board_of(self, piece_id: int | None) -> Design | None:
        """The board that holds a tile or city.

        A missing one is refused only inside the edit, which can tell a retry from a new request.
        """
        return await self._boards.designs.read(stream_of(piece_id // IDS_PER_BOARD)) if piece_id else None

    async def _edit(
        self,
        call: rpc.Call,
        expires: int,
        change: Callable[[Editor], Any],
        answer: Callable[[Design], Wire] | None = None,
    ) -> bytes:
        board_id, expected, envelope = (
            call.params["id"],
            call.params.get("expected_version"),
            envelope_of(call, expires),
        )

        async def decide(found: Design | None, _now: int) -> Sequence[Event]:
            design = existing(found, board_id)
            if envelope.actor not in (design.owner_id, r.ADMIN):
                raise Refusal(
                    Code.FORBIDDEN, "Only its creator and the admin may change a board. Anyone may copy it."
                )
            if expected not in (None, design.version):
                raise Refusal(
                    Code.VERSION_CONFLICT, f"The board is at version {design.version}, not {expected}."
                )
            editor = Editor(design)
            change(editor)
            return editor.finish()

        edited = await self._boards.edit(board_id, decide, envelope)
        return answer(edited).to_json() if answer else b""


def envelope_of(call: rpc.Call, expires: int) -> CommandEnvelope:
    assert call.key is not None
    assert call.player is not None
    return CommandEnvelope(call.key, call.player.id, expires)


def _body(model: type[D], call: rpc.Call) -> D:
    return parse(TypeAdapter(model), call.body, "request")


def _fields_set(model: type[Definition], call: rpc.Call) -> Data:
    request = _body(model, call)
    return request.model_dump(include=request.model_fields_set)
