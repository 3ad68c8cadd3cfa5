"""Starting and stopping a service's process."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import text

from parlour_engine.core.rules import Rules
from parlour_engine.runtime import gauges
from parlour_engine.runtime.database import StatementFailed
from parlour_engine.runtime.leases import Lease
from parlour_engine.runtime.projector import POLL_SECONDS
from parlour_engine.runtime.relay import Relay
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.responder import Responder
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.settings import ServiceSettings
from parlour_process import lifecycle, settings
from parlour_process.link import Link
from parlour_protocol.errors import Refusal
from parlour_protocol.ids import GAME_IDS

# Adds to a service what its game alone needs.
Extend = Callable[[GameService], None]

# The longest that a gateway waits for one attempt, after which finishing it serves no one.
_FINISH_SECONDS = 3.5


def serve(rules: Rules[Any, Any], schema_revision: str, extend: Extend | None = None) -> None:
    """Run a game's service until it is told to stop. `schema_revision` is its latest migration."""
    chosen = settings.load(ServiceSettings)

    @asynccontextmanager
    async def parts(link: Link) -> AsyncIterator[None]:
        service = GameService(rules, GAME_IDS[rules.kind], Replica(rules.kind, chosen, link))
        if extend:
            extend(service)
        async with running(service, schema_revision):
            yield

    lifecycle.run(rules.kind, chosen, parts)


@asynccontextmanager
async def running(service: GameService, schema_revision: str) -> AsyncIterator[None]:
    replica = service.replica
    link = replica.link
    responder = Responder(replica, service.answer)
    lease = Lease(replica.database, "relay", link.id)
    try:
        await _await_database(replica, schema_revision)
        await link.connect()
        replica.background.repeat(1, replica.contact.probe)
        relay = Relay(replica.service, replica.feed, lease, link, replica.appender.appended)
        replica.background.repeat(0.5, relay.run)
        replica.background.repeat(gauges.POLL_SECONDS, lambda: gauges.look_up(service, relay))
        service.deadlines.start()
        if service.projector:
            replica.background.repeat(POLL_SECONDS, service.projector.run)
        await responder.start()
        yield
    finally:
        replica.is_stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(responder.stop(), 1)
        await replica.background.finish()
        await replica.work.finish(_FINISH_SECONDS)
        if replica.database.is_up:
            with suppress(Refusal, StatementFailed, TimeoutError):
                await asyncio.wait_for(lease.release(), 1)
        await replica.close()


async def _await_database(replica: Replica, wanted: str) -> None:
    database = replica.database
    while not database.is_up:
        try:
            await replica.contact.probe()
            [(fsync,)] = await database.run(text("SHOW fsync"))
            [(found,)] = await database.run(text("SELECT max(version_num) FROM alembic_version"))
        except Refusal:
            await asyncio.sleep(0.25)
        except StatementFailed:
            raise lifecycle.CannotStart(
                f"its schema is missing; run `parlour migrate {replica.service}`"
            ) from None
    if fsync != "on":
        raise lifecycle.CannotStart("Postgres has fsync off, so it could lose acknowledged moves")
    if found is None or found < wanted:
        raise lifecycle.CannotStart(f"its schema is out of date; run `parlour migrate {replica.service}`")
    if found > wanted:
        raise lifecycle.CannotStart(
            f"its schema is at {found}, newer than the {wanted} that this version knows"
        )
