"""Counting and logging an operation, which a gateway and a replica each do for their side of it."""

import time

from parlour_process import metrics
from parlour_process.logs import journal
from parlour_protocol import rpc
from parlour_protocol.errors import Code

_POLLED = (rpc.ReadVersions, rpc.ReadFeed)


def report(service: str, operation: rpc.AnyOperation, reply: rpc.Reply, began: float) -> None:
    """Commands and options are never logged: a card that was only selected is a secret."""
    seconds = time.monotonic() - began
    name = operation.name if isinstance(operation, rpc.Call) else type(operation).__name__
    code: Code | None = reply.code
    metrics.observe(service, name, code, seconds)
    if isinstance(operation, _POLLED):
        return
    player = getattr(operation, "player", None)
    journal.note(
        "action",
        service=service,
        operation=name,
        game=getattr(operation, "game", None),
        player=player.id if isinstance(player, rpc.Player) else player,
        version=reply.version,
        code=code,
        ms=round(seconds * 1000, 1),
    )
