"""Building, starting and stopping the players service's process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from prometheus_client import Gauge
from sqlalchemy import text

from parlour_players import erasure, moderation
from parlour_players.accounts import Accounts
from parlour_players.database import Database, StatementFailed
from parlour_players.passwords import Passwords
from parlour_players.registry import Registry
from parlour_players.revocations import Revocations
from parlour_players.service import PlayersService
from parlour_players.sessions import Sessions
from parlour_players.settings import PlayersSettings
from parlour_players.throttle import Throttle
from parlour_process import lifecycle
from parlour_process.nats_connection import NatsConnection
from parlour_process.rpc_client import AnyReplica, RpcClient
from parlour_process.rpc_server import RpcServer
from parlour_process.settings import load
from parlour_process.tasks import Tasks
from parlour_protocol.errors import Refusal
from parlour_protocol.subjects import PLAYER_LOOKUP, PLAYERS, REVOCATIONS

# The oldest revision of the players' chain that this code works with. Later ones only add to it.
OLDEST_REVISION = "0003"
_PROBE_SECONDS = 1
_KINDS_SECONDS = 5
_SWEEP_SECONDS = 60
_FINISH_SECONDS = 3.5


def main() -> None:
    settings = load(PlayersSettings)
    lifecycle.run(PLAYERS, settings, lambda nats: running(wire(settings, nats), nats))


def wire(settings: PlayersSettings, nats: NatsConnection) -> PlayersService:
    """It starts nothing."""
    work, database = (
        Tasks(),
        Database(settings.database_url.get_secret_value(), settings.database_connections),
    )
    revocations = Revocations(database, nats)
    registry = Registry(database, revocations)
    rpc_client = RpcClient(nats, AnyReplica(database.clock), work, settings.max_pending, PLAYERS)
    service = PlayersService(settings, database, registry, rpc_client, work)
    sessions, throttle = Sessions(database, registry, revocations), Throttle(database, settings)
    passwords = Passwords(settings, database.clock)
    accounts = Accounts(database, registry, revocations, sessions, passwords, throttle)
    service.calls.update(
        revocations=revocations.page,
        describe_players=registry.describe,
        sign_up=accounts.sign_up,
        sign_in=accounts.sign_in,
        change_password=accounts.change_password,
        sign_in_external=sessions.sign_in_external,
        sign_out=sessions.sign_out,
        rename=sessions.rename,
        me=sessions.me,
    )
    service.jobs.append((_PROBE_SECONDS, database.probe))
    service.jobs.extend([(_KINDS_SECONDS, service.learn_kinds), (_SWEEP_SECONDS, throttle.sweep)])
    moderation.install(service)
    erasure.install(service)
    return service


@asynccontextmanager
async def running(service: PlayersService, nats: NatsConnection) -> AsyncIterator[None]:
    database, work, background = service.database, service.work, Tasks()
    Gauge("parlour_postgres_up", "1 while it reaches Postgres.").set_function(lambda: database.is_up)
    Gauge("parlour_pending", "Requests and other work under way.").set_function(lambda: len(work))
    most, lookups = service.settings.max_pending, {"describe_players": service.registry.describe}
    for_gateways = RpcServer(PLAYERS, service.calls, nats, database, work, most)
    for_games = RpcServer(PLAYER_LOOKUP, lookups, nats, database, work, most)
    try:
        await _await_database(service)
        await nats.connect()
        await service.rpc_client.start()
        for seconds, job in service.jobs:
            background.repeat(seconds, job)
        await for_games.take_requests()
        await for_gateways.start()
        await nats.send(REVOCATIONS, b"")
        yield
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(for_gateways.stop(), for_games.stop()), 1)
        await background.finish()
        await work.finish(_FINISH_SECONDS)
        await database.close()


async def _await_database(service: PlayersService) -> None:
    cure = "run `parlour migrate players`"
    while True:
        try:
            [(found,)] = await service.database.run(text("SELECT max(version_num) FROM alembic_version"))
            if found < OLDEST_REVISION:
                raise lifecycle.CannotStart(f"its schema is out of date; {cure}")
            await service.learn_kinds()
            await service.database.probe()
            return
        except StatementFailed:
            raise lifecycle.CannotStart(f"its schema is missing; {cure}") from None
        except Refusal:
            await asyncio.sleep(0.25)
