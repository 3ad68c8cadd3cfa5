"""The gauges that must be polled, because they measure what has not happened yet."""

from parlour_engine.runtime import metrics
from parlour_engine.runtime.background.relay import Relay
from parlour_engine.runtime.commands.deadlines import Deadlines
from parlour_engine.runtime.replica import Replica

POLL_SECONDS = 2
_LATE_MS = 2_000


async def look_up(replica: Replica, deadlines: Deadlines, relay: Relay) -> None:
    metrics.POSTGRES_UP.set_function(lambda: replica.database.is_up)
    metrics.PENDING.set_function(lambda: len(replica.work))
    metrics.HOLDING.set(deadlines.is_holding)
    metrics.OVERDUE.set(await replica.index.overdue(replica.database.clock.now() - _LATE_MS))
    metrics.RELAY_LAG.set(await relay.lag())
    metrics.SET_ASIDE.set(await replica.set_aside.count())
