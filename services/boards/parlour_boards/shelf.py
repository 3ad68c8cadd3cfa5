"""Finding boards in the store, and adding new ones to it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from parlour_boards.design import creation
from parlour_boards.design.state import Design, DesignModel, id_of, stream_of
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.repository import Order, Taken
from parlour_engine.runtime.turns import Turns
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.documents import BoardList, ListedBoard
from parlour_protocol.errors import Code, Refusal


def existing(design: Design | None, board_id: int) -> Design:
    if design is None or design.is_deleted:
        raise Refusal(Code.BOARD_NOT_FOUND, f"There is no board {board_id}.")
    return design


class Shelf:
    def __init__(self, replica: Replica) -> None:
        self.designs = replica.repository(DesignModel(), cached=replica.settings.cached_games // 100 + 1)
        self._directory = replica.directory
        self._numbering = Turns()

    async def get(self, board_id: int, version: int | None = None) -> Design:
        """A deleted board's earlier versions can still be read."""
        design = await self.designs.read(stream_of(board_id))
        if design is None or version is None:
            return existing(design, board_id)
        if version > design.version:
            raise Refusal(Code.VERSION_NOT_FOUND, f"The board has only reached version {design.version}.")
        return existing(await self.designs.history.as_of(stream_of(board_id), version), board_id)

    async def add(self, order: Order, files: Sequence[BoardFile]) -> list[Design]:
        """All of them or none, under the next ids."""
        async with self._numbering.of("boards"):
            first = 0
            while True:
                newest = await self._directory.page(
                    DesignModel.category, player=None, status=None, before=None, limit=1
                )
                first = max(first, id_of(newest[0].stream) if newest else 0) + 1
                streams = {
                    stream_of(n): creation.create(n, order.actor or "", file)
                    for n, file in enumerate(files, first)
                }
                with suppress(Taken):
                    return [outcome.state for outcome in await self.designs.create_together(streams, order)]

    async def made_before(self, order: Order, otherwise: Refusal) -> Design:
        """The board that this same order has already left. A repeat needs no source to copy from."""

        def refuse(_found: Design | None, _now: int) -> NoReturn:
            raise otherwise

        # Keys are looked up across all streams, so one that cannot exist will do.
        return (await self.designs.execute(stream_of(0), order, refuse)).state

    async def page(self, owner: str | None, before: int | None, limit: int) -> BoardList:
        rows = await self._directory.page(
            DesignModel.category, player=owner, status="active", before=before, limit=limit + 1
        )
        boards = [ListedBoard(version=row.version, **json.loads(row.summary)) for row in rows[:limit]]
        return BoardList(
            boards=boards, next_cursor=str(rows[limit - 1].first_position) if len(rows) > limit else None
        )
