"""A game service's RPC server, which also hears which gateways are there and what they watch."""

from collections.abc import Mapping

from nats.aio.msg import Msg

from parlour_engine.runtime.replica import Replica
from parlour_process import rpc_server
from parlour_process.rpc_server import Handler, Versioned
from parlour_protocol import subjects

__all__ = ["Handler", "RpcServer", "Versioned"]


class RpcServer(rpc_server.RpcServer):
    def __init__(self, replica: Replica, handlers: Mapping[str, Handler]) -> None:
        most = replica.settings.max_pending
        super().__init__(replica.service, handlers, replica.nats, replica.database, replica.work, most)
        self._replica = replica

    async def start(self) -> None:
        await self._listen(subjects.watched_games(self._service), self._on_watched_games)
        await super().start()

    async def _on_watched_games(self, games: bytes, _: Msg) -> None:
        self._replica.watched_games.heard(games.decode())

    async def _on_heartbeat(self, gateway: bytes, message: Msg) -> None:
        self._replica.connectivity.heard(gateway.decode())
        await super()._on_heartbeat(gateway, message)
