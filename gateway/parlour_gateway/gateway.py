"""The parts of one gateway, and the one function that builds and connects them."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiohttp import web

from parlour_engine.game import Game
from parlour_gateway import metrics
from parlour_gateway.access.limits import RateLimit
from parlour_gateway.access.revocations import Revocations
from parlour_gateway.access.tokens import Tokens
from parlour_gateway.fanout.hub import Hub
from parlour_gateway.messaging.players import PlayersClient
from parlour_gateway.messaging.replicas import ReplicaRegistry
from parlour_gateway.messaging.rpc_client import RpcClient
from parlour_gateway.settings import GatewaySettings
from parlour_gateway.sockets.peer import Peers
from parlour_process.nats_connection import NatsConnection
from parlour_process.tasks import Tasks
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.subjects import PLAYERS


@dataclass(kw_only=True)
class Gateway:
    settings: GatewaySettings
    # Those that are deployed, by kind.
    games: Mapping[str, Game]
    nats: NatsConnection
    tokens: Tokens
    revocations: Revocations
    player_limit: RateLimit
    address_limit: RateLimit
    room_limit: RateLimit
    replicas: ReplicaRegistry
    rpc_client: RpcClient
    players: PlayersClient
    hub: Hub
    peers: Peers
    # Work under way, which a shutdown gives time to finish.
    work: Tasks
    is_stopping: bool = False
    # See `built_once`.
    documents: dict[str, asyncio.Task[bytes]] = field(default_factory=dict)

    def game(self, kind: str) -> Game:
        if kind not in self.games:
            raise Refusal(
                Code.NOT_FOUND, f"There is no such kind of game; the kinds are {', '.join(self.games)}."
            )
        return self.games[kind]


GATEWAY = web.AppKey("gateway", Gateway)


def wire(settings: GatewaySettings, games: Mapping[str, Game], nats: NatsConnection) -> Gateway:
    """It starts nothing: see `main.running`."""
    work, replicas = Tasks(), ReplicaRegistry(nats, games, optional=[PLAYERS])
    rpc_client = RpcClient(nats, replicas, work, settings.max_pending)
    revocations = Revocations(nats, rpc_client, replicas, work)
    hub, peers = Hub(nats, rpc_client, work), Peers(settings, work)
    metrics.SOCKETS.set_function(lambda: len(peers))
    metrics.WATCHED_GAMES.set_function(lambda: len(hub))
    return Gateway(
        settings=settings,
        games=games,
        nats=nats,
        tokens=Tokens(settings, revocations),
        revocations=revocations,
        player_limit=RateLimit(settings.player_requests, "a player", settings),
        address_limit=RateLimit(settings.address_requests, "an address", settings),
        room_limit=RateLimit(settings.room_requests, "a room socket", settings),
        replicas=replicas,
        rpc_client=rpc_client,
        players=PlayersClient(rpc_client, replicas, revocations),
        hub=hub,
        peers=peers,
        work=work,
    )
