"""Running a process until it is told to stop."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

import structlog

from parlour_process import logs
from parlour_process.link import Link
from parlour_process.settings import ProcessSettings

log = structlog.get_logger()

Parts = Callable[[Link], AbstractAsyncContextManager[object]]


class CannotStart(Exception):
    """A fault that waiting will not cure. The message tells the operator what to do."""


def run(name: str, settings: ProcessSettings, parts: Parts) -> None:
    """Hold `parts` open until SIGTERM or SIGINT."""
    logs.configure(name, settings.log_level)
    try:
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(name, settings, parts))
    except CannotStart as error:
        raise SystemExit(f"{name} cannot start: {error}") from None


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(name: str, settings: ProcessSettings, parts: Parts) -> None:
    link = Link(settings.nats_url.get_secret_value(), name)

    async def hold() -> None:
        try:
            async with parts(link):
                # Imports and start-up leave many lasting objects; the collector need not visit them again.
                gc.freeze()
                gc.set_threshold(20_000)
                log.info("started", id=link.id)
                await link.given_up.wait()
                raise SystemExit(f"{name}: NATS closed the connection for good")
        finally:
            await link.close()

    holding = asyncio.create_task(hold())

    def stop() -> None:
        if not holding.cancelling():
            holding.cancel()

    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await holding
    log.info("stopped")
