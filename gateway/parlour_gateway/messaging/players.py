"""Calling the players service, which a deployment need not run."""

from collections.abc import Sequence

from parlour_gateway.messaging.replicas import ReplicaRegistry
from parlour_gateway.messaging.rpc_client import QUICK, RpcClient
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.subjects import PLAYERS

_ABSENT = "The players service is absent, so this server has no accounts or moderation. Guests can play."


class PlayersClient:
    def __init__(self, rpc_client: RpcClient, replicas: ReplicaRegistry) -> None:
        self._rpc_client = rpc_client
        self._replicas = replicas

    async def call(self, call: rpc.Call, timeouts: Sequence[float] = QUICK) -> bytes:
        """The answer's body. The call may be sent more than once, so it must be safe to repeat."""
        if self._replicas.is_absent(PLAYERS):
            raise Refusal(Code.UNAVAILABLE, _ABSENT)
        affinity = call.player.id if call.player else call.name
        return (await self._rpc_client.call(PLAYERS, call, affinity, timeouts)).body
