"""Reading the log and JetStream, once the faults are over."""

import asyncio
import time
from contextlib import suppress

import nats
from nats.js import JetStreamContext
from nats.js.errors import APIError

from benchmarks import BUILT_IN
from benchmarks.chaos.evidence import Evidence
from parlour_cli.local.records import Running
from parlour_client import Client
from parlour_protocol import subjects

_RELAY_SECONDS = 90


async def collect(running: Running, nats_url: str, evidence: Evidence) -> None:
    """The relay lags, and players' drops are still being logged, so a difference gets time to go away."""
    deadline = time.monotonic() + _RELAY_SECONDS
    bus = await nats.connect(nats_url, allow_reconnect=False)
    try:
        async with Client(running.url, running.analyst_token) as analyst:
            for service in BUILT_IN:
                while True:
                    evidence.jetstream[service] = await _relayed(bus.jetstream(), service)
                    evidence.log[service] = [line async for line in analyst.events.lines(service)]
                    if evidence.jetstream[service] == evidence.log[service] or time.monotonic() > deadline:
                        break
                    await asyncio.sleep(0.3)
    finally:
        await bus.close()


async def _relayed(jetstream: JetStreamContext, service: str) -> list[bytes]:
    stream, lines = subjects.event_stream(service), []
    with suppress(APIError, TimeoutError):
        count = (await jetstream.stream_info(stream)).state.messages
        reader = await jetstream.subscribe(
            subjects.events(service, ">"), stream=stream, ordered_consumer=True
        )
        for _ in range(count):
            lines.append((await reader.next_msg(timeout=10)).data)
        await reader.unsubscribe()
    return lines
