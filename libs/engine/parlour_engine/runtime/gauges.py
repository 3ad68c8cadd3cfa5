"""The metrics that must be looked up, because they are about what has not happened."""

from parlour_engine.runtime import metrics
from parlour_engine.runtime.relay import Relay
from parlour_engine.runtime.service import GameService

POLL_SECONDS = 2
_LATE_MS = 2_000


async def look_up(service: GameService, relay: Relay) -> None:
    replica = service.replica
    metrics.POSTGRES_UP.set_function(lambda: replica.database.is_up)
    metrics.PENDING.set_function(lambda: len(replica.work))
    metrics.HOLDING.set(service.deadlines.is_holding)
    metrics.OVERDUE.set(await replica.directory.overdue(replica.database.clock.now() - _LATE_MS))
    metrics.RELAY_LAG.set(0 if relay.position is None else await replica.feed.age_after(relay.position))
    if service.projector:
        metrics.PROJECTION_LAG.set(await replica.feed.age_after((await service.projector.status()).position))
