"""Taking a board down for a moderator, and exporting a player's own boards."""

from collections.abc import Sequence

from parlour_boards.design import documents
from parlour_boards.design.events import BoardDeleted
from parlour_boards.design.state import Design, DesignAggregate
from parlour_boards.repository import MODERATOR, BoardRepository, no_such_board
from parlour_engine.core.events import Data, Event
from parlour_engine.runtime.envelope import system_command
from parlour_engine.runtime.replica import Replica
from parlour_protocol import rpc
from parlour_protocol.holdings import Author

# A replica of a lower feature level would go on showing a removed board's earlier versions.
_REMOVAL_LEVEL = 2
_BOARDS_IN_A_PAGE = 5


class Oversight:
    def __init__(self, boards: BoardRepository, replica: Replica) -> None:
        self._boards = boards
        self._replica = replica

    async def remove_board(self, call: rpc.Call, expires: int) -> bytes:
        """A deletion by a moderator hides every version, so it may follow the owner's own."""
        board_id = call.params["id"]

        async def decide(design: Design | None, _now: int) -> Sequence[Event]:
            if design is None:
                raise no_such_board(board_id)
            if await self._boards.is_removed(design):
                return ()
            await self._replica.features.require(_REMOVAL_LEVEL)
            return [BoardDeleted()]

        envelope = system_command(self._replica.database.clock.now(), MODERATOR, expires)
        removed = await self._boards.edit(board_id, decide, envelope)
        return Author(player_id=removed.owner_id or None).to_json()

    async def own_boards(self, owner: str, cursor: str | None) -> tuple[list[Data], str | None]:
        """Each as it last was, deleted ones too, since they are still held."""
        rows = await self._replica.index.page(
            DesignAggregate.category,
            player=owner,
            status=None,
            before=int(cursor) if cursor else None,
            limit=_BOARDS_IN_A_PAGE,
        )
        designs = [await self._boards.designs.read(row.stream) for row in rows]
        boards = [await self._exported(design) for design in designs if design]
        return boards, str(rows[-1].first_position) if len(rows) == _BOARDS_IN_A_PAGE else None

    async def _exported(self, design: Design) -> Data:
        return {
            "id": design.id,
            "version": design.version,
            "deleted": design.is_deleted,
            "removed": await self._boards.is_removed(design),
            "board": documents.file(design).model_dump(mode="json"),
        }
