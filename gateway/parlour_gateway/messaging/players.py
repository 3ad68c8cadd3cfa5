"""Calling the players service, which a deployment need not run."""

from collections.abc import Sequence

from parlour_gateway.access.revocations import Revocations
from parlour_gateway.messaging.replicas import ReplicaRegistry
from parlour_gateway.messaging.rpc_client import QUICK, RpcClient
from parlour_process.caller import charged_address
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.subjects import PLAYERS

_ABSENT = "The players service is absent, so this server has no accounts or moderation. Guests can play."


class PlayersClient:
    def __init__(self, rpc_client: RpcClient, replicas: ReplicaRegistry, revocations: Revocations) -> None:
        self._rpc_client = rpc_client
        self._replicas = replicas
        self._revocations = revocations

    @property
    def is_absent(self) -> bool:
        """False while it is merely down, unless it has been for as long as this gateway has run."""
        return self._replicas.is_absent(PLAYERS) and not self._revocations.is_loaded

    def require_present(self) -> None:
        if self.is_absent:
            raise Refusal(Code.UNAVAILABLE, _ABSENT)

    async def call(self, call: rpc.Call, timeouts: Sequence[float] = QUICK) -> bytes:
        """The answer's body. The call may be sent more than once, so it must be safe to repeat."""
        self.require_present()
        affinity = call.player.id if call.player else charged_address.get() or ""
        reply = await self._rpc_client.call(PLAYERS, call, affinity, timeouts)
        # Whatever the call revoked was announced before it was answered, and holds here from this answer on.
        await self._revocations.catch_up()
        return reply.body
