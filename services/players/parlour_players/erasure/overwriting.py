"""Taking one game's service through an erasure. Only this service's login may overwrite events."""

from sqlalchemy import text

from parlour_players.service import PlayersService
from parlour_process.rpc_client import SLOW
from parlour_protocol import rpc
from parlour_protocol.erasure import Step


async def advance(service: PlayersService, kind: str, call: rpc.Call) -> bool:
    """Whether that service has finished."""
    step = await service.call_game(kind, call, SLOW)
    if step == Step.OVERWRITE:
        # The settings have checked that a kind is a plain identifier.
        overwrite = text(f'SELECT "{kind}".erase_marked_text(:player)')
        while (await service.database.run(overwrite, {"player": call.params["player"]}))[0][0]:
            pass
    return step == Step.DONE
