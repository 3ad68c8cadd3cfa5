"""Counting and logging an operation, which a gateway and a replica each do for their side of it."""

import time

from parlour_process import metrics
from parlour_process.logs import access_log
from parlour_protocol import rpc

# These are sent on a timer, and would drown the log.
_POLLED = (rpc.ReadVersions, rpc.ReadFeed)


def report(service: str, operation: rpc.AnyOperation, reply: rpc.Reply, began: float) -> None:
    """Commands and options are never logged: a card that was only selected is a secret."""
    name, code, seconds = rpc.name_of(operation), reply.error, time.monotonic() - began
    metrics.observe(service, name, code, seconds)
    if not isinstance(operation, _POLLED):
        player = getattr(operation, "player", None)
        access_log.write(
            "action",
            service=service,
            operation=name,
            game=getattr(operation, "game", None),
            player=player.id if isinstance(player, rpc.Player) else player,
            version=reply.version,
            code=code,
            ms=round(seconds * 1000, 1),
        )
