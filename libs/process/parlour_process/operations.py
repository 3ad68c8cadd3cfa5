"""Counting and logging an operation, which a gateway and a replica each do for their side of it."""

import time
from functools import partial

from parlour_process import metrics
from parlour_process.logs import Fields, access_log
from parlour_protocol import rpc

# These are sent on a timer, and would drown the log.
_POLLED = ("ReadVersions", "ReadFeed", "revocations", "read_results", "describe_players")


def report(service: str, operation: rpc.AnyOperation, reply: rpc.Reply, began: float) -> None:
    access_log.write_later(partial(_count, service, operation, reply, time.monotonic() - began))


def _count(service: str, operation: rpc.AnyOperation, reply: rpc.Reply, seconds: float) -> Fields | None:
    """Gives the line to log. Commands and options stay out: a card that was only selected is a secret."""
    name, code = rpc.name_of(operation), reply.error
    metrics.observe(service, name, code, seconds)
    if name in _POLLED:
        return None
    player = getattr(operation, "player", None)
    return {
        "event": "action",
        "service": service,
        "operation": name,
        "game": getattr(operation, "game", None),
        "player": player.id if isinstance(player, rpc.Player) else player,
        "version": reply.version,
        "code": code,
        "ms": round(seconds * 1000, 1),
    }
