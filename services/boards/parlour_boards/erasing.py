"""Deleting an erased player's boards."""

from parlour_boards.definitions import DEFINITIONS
from parlour_boards.design.state import id_of
from parlour_engine.runtime.envelope import system_command
from parlour_engine.runtime.service import GameService
from parlour_protocol import rpc


async def remove_board(service: GameService, stream: str) -> None:
    """A board holds only its owner's text, so one that holds the erased player's is theirs."""
    if DEFINITIONS.holds(stream):
        expires = system_command(service.replica.database.clock.now()).expires
        await service.calls["remove_board"](
            rpc.Call("remove_board", "", params={"id": id_of(stream)}), expires
        )
