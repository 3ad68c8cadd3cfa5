"""Asking a service for what a subscriber has missed."""

import msgspec
from msgspec.structs import replace

from parlour_gateway import metrics
from parlour_gateway.fanout.presence import SubscriptionKey
from parlour_gateway.messaging.rpc_client import RpcClient
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal


class _Numbered(msgspec.Struct):
    version: int


_UPDATES = msgspec.msgpack.Decoder(list[rpc.Update])
_EVENTS = msgspec.json.Decoder(list[msgspec.Raw])
_NUMBERED = msgspec.json.Decoder(_Numbered)


async def updates_after(rpc_client: RpcClient, key: SubscriptionKey, version: int) -> list[rpc.Update]:
    """The version must be at a command's end. From a long way behind, they are only the first page."""
    metrics.CATCH_UPS.inc()
    reply = await rpc_client.call(key.kind, rpc.CatchUp(key.game, key.player, version))
    return _UPDATES.decode(reply.body)


async def one_update_after(rpc_client: RpcClient, key: SubscriptionKey, version: int) -> rpc.Update:
    """As `updates_after`, but from any version before the latest, and merged into one."""
    # A version inside a command reads as the state before it; or inside the first, as the state after it.
    read = await rpc_client.call(key.kind, rpc.Read(key.game, key.player, version)) if version else None
    updates = await updates_after(rpc_client, key, read.version if read and read.version <= version else 0)
    if not updates:
        raise Refusal(Code.VERSION_NOT_FOUND, f"The game has not gone past version {version}.")
    seen = [each for update in updates if (each := update.players[key.player])]
    events = (event for each in seen for event in _EVENTS.decode(each.events))
    missed = msgspec.json.encode([event for event in events if _NUMBERED.decode(event).version > version])
    return replace(updates[-1], players={key.player: rpc.ViewerUpdate(seen[-1].snapshot, missed)})
