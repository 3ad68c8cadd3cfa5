"""Starting and stopping the gateway's process."""

import asyncio
import resource
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial

from aiohttp import web

from parlour_engine.game import Game
from parlour_gateway.access import revocations
from parlour_gateway.fanout.hub import CHECK_SECONDS
from parlour_gateway.gateway import Gateway, wire
from parlour_gateway.http import app
from parlour_gateway.http.draining import RequestCounter
from parlour_gateway.http.site import Site
from parlour_gateway.messaging.replicas import HEARTBEAT_SECONDS
from parlour_gateway.settings import GatewaySettings
from parlour_process import lifecycle
from parlour_process.settings import load
from parlour_process.tasks import Tasks
from parlour_protocol.subjects import PLAYERS

# A request under way has its answer within five seconds. With what follows, that fits compose's ten.
_DRAIN_SECONDS = 5
_CLOSE_SECONDS = 0.5
_FINISH_SECONDS = 2
_BACKLOG = 4096
_REVOCATIONS_SECONDS = 1


def main(games: Mapping[str, Game]) -> None:
    site, settings = Site(games), load(GatewaySettings)
    _allow_open_files(2 * settings.max_sockets + 1024)
    lifecycle.run("gateway", settings, lambda nats: running(wire(settings, games, nats), site))


@asynccontextmanager
async def running(gateway: Gateway, site: Site) -> AsyncIterator[None]:
    settings, background = gateway.settings, Tasks()
    application, requests = app.build(gateway, site), RequestCounter()
    application.middlewares.insert(0, requests.count)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=_CLOSE_SECONDS)
    await runner.setup()
    try:
        await _start_jobs(gateway, background)
        # After a moment it listens even with no NATS, so that it can say what is wrong.
        await asyncio.wait([background.spawn(_load_revocations(gateway))], timeout=_REVOCATIONS_SECONDS)
        await _listen(runner, settings.host, settings.port, settings.share_port)
        if settings.own_port:
            await _listen(runner, settings.host, settings.own_port, shared=False)
        yield
    finally:
        gateway.is_stopping = True
        for listener in runner.sites:
            await listener.stop()
        gateway.peers.close_when_idle()
        with suppress(TimeoutError):
            await asyncio.wait_for(requests.drain(), _DRAIN_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(runner.cleanup(), 2 * _CLOSE_SECONDS)
        await gateway.work.finish(_FINISH_SECONDS)
        await background.finish()


async def _start_jobs(gateway: Gateway, background: Tasks) -> None:
    background.repeat(1, gateway.peers.collect_garbage)
    gateway.nats.start()
    await gateway.rpc_client.start()
    await gateway.replicas.start()
    background.repeat(HEARTBEAT_SECONDS, gateway.replicas.heartbeat)
    await gateway.revocations.start()
    background.repeat(revocations.POLL_SECONDS, gateway.revocations.poll)
    background.repeat(revocations.PRUNE_SECONDS, gateway.revocations.prune)
    for kind in gateway.games:
        background.repeat(CHECK_SECONDS, partial(gateway.hub.list_watched_games, kind))
        background.repeat(CHECK_SECONDS, partial(gateway.hub.check_versions, kind))


async def _load_revocations(gateway: Gateway) -> None:
    """So that a restart lets no revoked guest in, even for an instant, while the players service is up."""
    await gateway.nats.connected()
    await gateway.replicas.learn_of(PLAYERS)
    await gateway.revocations.poll()


async def _listen(runner: web.AppRunner, host: str, port: int, shared: bool) -> None:
    try:
        await web.TCPSite(runner, host, port, reuse_port=shared, backlog=_BACKLOG).start()
    except OSError as error:
        raise lifecycle.CannotStart(f"it cannot listen on {host}:{port}: {error.strerror}") from None


def _allow_open_files(operation: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        allowed = operation if hard == resource.RLIM_INFINITY else min(operation, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
