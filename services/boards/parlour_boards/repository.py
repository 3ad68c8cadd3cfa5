"""Finding boards in the store, and adding new ones to it."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import text

from parlour_boards.design import creation
from parlour_boards.design.state import Design, DesignAggregate, id_of, stream_of
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.locks import KeyedLock
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.repository import Decide, Outcome, StreamExists
from parlour_engine.runtime.store.stream_index import Listing
from parlour_protocol.boards.definition import BoardFile
from parlour_protocol.boards.documents import BoardList, ListedBoard
from parlour_protocol.errors import Code, Refusal

# The actor of a deletion that takes a board down at every version. No player has this id.
MODERATOR = "moderator"

_REMOVAL = text("SELECT 1 FROM events WHERE stream = :stream AND type = 'BoardDeleted' AND actor = :actor")


def no_such_board(board_id: int) -> Refusal:
    return Refusal(Code.BOARD_NOT_FOUND, f"There is no board {board_id}.")


def existing(design: Design | None, board_id: int) -> Design:
    if design is None or design.is_deleted:
        raise no_such_board(board_id)
    return design


class BoardRepository:
    def __init__(self, replica: Replica) -> None:
        self.designs = replica.repository(DesignAggregate(), cached=replica.settings.cached_games // 100 + 1)
        self._database = replica.database
        self._index = replica.index
        self._locks = KeyedLock()
        self._numbering = asyncio.Lock()

    async def get(self, board_id: int, version: int | None = None) -> Design:
        """A board, as it is or at a version. A deleted one's history stays, unless a moderator removed it."""
        design = await self.designs.read(stream_of(board_id))
        if design is None or version is None or await self.is_removed(design):
            return existing(design, board_id)
        if version > design.version:
            raise Refusal(Code.VERSION_NOT_FOUND, f"The board has only reached version {design.version}.")
        return existing(await self.designs.history.as_of(stream_of(board_id), version), board_id)

    async def is_removed(self, design: Design) -> bool:
        removal = {"stream": stream_of(design.id), "actor": MODERATOR}
        return design.is_deleted and bool(await self._database.run(_REMOVAL, removal))

    async def unless_removed(self, outcome: Outcome[Design]) -> Design:
        """A repeated key gives a board as it then was, which must not bring back one that was taken down."""
        design = outcome.state
        if outcome.repeated:
            latest = await self.designs.read(stream_of(design.id))
            if latest and await self.is_removed(latest):
                raise no_such_board(design.id)
        return design

    async def add(self, envelope: CommandEnvelope, files: Sequence[BoardFile]) -> list[Design]:
        """Store these as new boards under the next ids: all of them, or none."""
        async with self._numbering:
            first = 0
            while True:
                newest = await self._index.page(
                    DesignAggregate.category, player=None, status=None, before=None, limit=1
                )
                first = max(first, id_of(newest[0].stream) if newest else 0) + 1
                streams = {
                    stream_of(n): creation.create(n, envelope.actor or "", file)
                    for n, file in enumerate(files, first)
                }
                with suppress(StreamExists):
                    return [
                        await self.unless_removed(outcome)
                        for outcome in await self.designs.create_together(streams, envelope)
                    ]

    async def edit(self, board_id: int, decide: Decide[Design], envelope: CommandEnvelope) -> Design:
        async with self._locks.hold(stream := stream_of(board_id)):
            outcome = await self.designs.commit(stream, decide, envelope, lambda outcome: outcome)
        return await self.unless_removed(outcome)

    async def page(self, owner: str | None, before: int | None, limit: int) -> BoardList:
        rows = await self._index.page(
            DesignAggregate.category, player=owner, status="active", before=before, limit=limit + 1
        )
        boards = [_listed(row) for row in rows[:limit]]
        return BoardList(
            boards=boards, next_cursor=str(rows[limit - 1].first_position) if len(rows) > limit else None
        )


def _listed(row: Listing) -> ListedBoard:
    # A newer replica may have written the row.
    return ListedBoard.model_validate({"version": row.version, **json.loads(row.summary)}, extra="ignore")
