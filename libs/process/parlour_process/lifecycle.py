"""Running a process until it is told to stop."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

import structlog

from parlour_process import logs, metrics
from parlour_process.nats_connection import NatsConnection
from parlour_process.settings import ProcessSettings
from parlour_process.tasks import Tasks

log = structlog.get_logger()

Parts = Callable[[NatsConnection], AbstractAsyncContextManager[object]]


class CannotStart(Exception):
    """A fault that waiting will not cure. The message tells the operator what to do."""


def run(name: str, settings: ProcessSettings, parts: Parts) -> None:
    """Enter the context manager that `parts` makes, and leave it at SIGTERM or SIGINT."""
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
    nats = NatsConnection(settings.nats_url.get_secret_value(), name)

    if settings.metrics_port:
        try:
            metrics.serve(settings.metrics_host, settings.metrics_port)
        except OSError as error:
            raise CannotStart(
                f"it cannot serve metrics on port {settings.metrics_port}: {error.strerror}"
            ) from None
    metrics.NATS_UP.set_function(lambda: nats.is_up)
    background = Tasks()
    background.repeat(0, metrics.measure_loop)

    async def hold() -> None:
        try:
            async with parts(nats):
                # Imports and start-up leave many lasting objects; the collector need not visit them again.
                gc.freeze()
                gc.set_threshold(20_000)
                log.info("started", id=nats.id)
                await asyncio.Future()
        finally:
            await nats.close()

    holding = asyncio.create_task(hold())

    def stop() -> None:
        if not holding.cancelling():
            holding.cancel()

    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await holding
    await background.finish()
    logs.access_log.flush()
    log.info("stopped")
