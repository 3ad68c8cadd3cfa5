"""Boards' definitions, as streams that can be imported, replayed and verified."""

import re
from typing import Any

from rich.console import RenderableType

from parlour_boards import drawing
from parlour_boards.design import documents
from parlour_boards.design.state import Design, DesignAggregate, id_of
from parlour_boards.game.state import BoardsState
from parlour_client import Client
from parlour_protocol.boards.documents import Layout
from parlour_replay import ReplayError
from parlour_replay.documents import Documents

_STREAM = re.compile(r"board-[0-9]{1,18}")


class Definitions(Documents):
    noun = "board"
    aggregate = DesignAggregate()
    layout_type = Layout

    def holds(self, stream: str) -> bool:
        return _STREAM.fullmatch(stream) is not None

    def render(self, state: Design) -> Layout:
        if state.is_deleted:
            raise ReplayError(
                f"board-{state.id} was deleted at version {state.version}. Ask for an earlier one."
            )
        return documents.document(state)

    async def fetch(self, client: Client, stream: str, version: int | None) -> Layout:
        return await client.boards.get(id_of(stream), version=version)

    def draw(self, layout: Any, version: int) -> RenderableType:
        return drawing.definition(layout, version)

    def layout_of(self, state: BoardsState) -> Layout:
        return state.playable_board.layout

    async def fetch_layout(self, client: Client, game: str) -> Layout:
        return await client.games.board(game)


DEFINITIONS = Definitions()
