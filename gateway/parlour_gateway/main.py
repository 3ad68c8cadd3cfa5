"""The gateway's process."""

import asyncio
import resource
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from parlour_gateway import app
from parlour_gateway.draining import Requests
from parlour_gateway.gateway import Gateway
from parlour_gateway.settings import GatewaySettings
from parlour_process import lifecycle, settings
from parlour_process.link import Link

# A request under way has its answer within five seconds. With what follows, that fits compose's ten.
_DRAIN_SECONDS = 5
_CLOSE_SECONDS = 0.5
_FINISH_SECONDS = 2
_BACKLOG = 4096


def main() -> None:
    chosen = settings.load(GatewaySettings)
    _allow_open_files(2 * chosen.max_sockets + 1024)
    lifecycle.run("gateway", chosen, lambda link: running(chosen, link))


@asynccontextmanager
async def running(chosen: GatewaySettings, link: Link) -> AsyncIterator[Gateway]:
    gateway = Gateway(chosen, link)
    application, requests = app.build(gateway), Requests()
    application.middlewares.insert(0, requests.count)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=_CLOSE_SECONDS)
    await runner.setup()
    try:
        # It listens before it has NATS, so that it can say what is wrong.
        gateway.background.spawn(gateway.connect())
        await _listen(runner, chosen.host, chosen.port, chosen.share_port)
        if chosen.own_port:
            await _listen(runner, chosen.host, chosen.own_port, shared=False)
        yield gateway
    finally:
        gateway.is_stopping = True
        for site in runner.sites:
            await site.stop()
        gateway.peers.dismiss()
        with suppress(TimeoutError):
            await asyncio.wait_for(requests.drain(), _DRAIN_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(runner.cleanup(), 2 * _CLOSE_SECONDS)
        await gateway.work.finish(_FINISH_SECONDS)
        await gateway.background.finish()


async def _listen(runner: web.AppRunner, host: str, port: int, shared: bool) -> None:
    try:
        await web.TCPSite(runner, host, port, reuse_port=shared, backlog=_BACKLOG).start()
    except OSError as error:
        raise lifecycle.CannotStart(f"it cannot listen on {host}:{port}: {error.strerror}") from None


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
