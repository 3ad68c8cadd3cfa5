"""Counting and logging an operation, which a gateway and a replica each do for their side of it."""

import time

from parlour_process import metrics
from parlour_process.logs import Line, journal
from parlour_protocol import rpc
from parlour_protocol.errors import Code

_POLLED = (rpc.ReadVersions, rpc.ReadFeed)


def report(service: str, operation: rpc.AnyOperation, reply: rpc.Reply, began: float) -> None:
    journal.defer(_count, service, operation, reply.code, reply.version, time.monotonic() - began)


def _count(
    service: str, operation: rpc.AnyOperation, code: Code | None, version: int, seconds: float
) -> Line | None:
    """Commands and options are never logged: a card that was only selected is a secret."""
    name = operation.name if isinstance(operation, rpc.Call) else type(operation).__name__
    metrics.observe(service, name, code, seconds)
    if isinstance(operation, _POLLED):
        return None
    player = getattr(operation, "player", None)
    return {
        "event": "action",
        "service": service,
        "operation": name,
        "game": getattr(operation, "game", None),
        "player": player.id if isinstance(player, rpc.Player) else player,
        "version": version,
        "code": code,
        "ms": round(seconds * 1000, 1),
    }
