"""Whether this replica reaches Postgres and hears gateways, and for how long it has."""

import time

import structlog

from parlour_engine.runtime import metrics
from parlour_engine.runtime.store.database import Database
from parlour_engine.runtime.store.stream_index import StreamIndex

log = structlog.get_logger()

# Both are heard from every second, so this is a missed heartbeat and some slack.
_SILENCE_SECONDS = 2.5
# A smaller correction of the clock harms nobody.
_STEP_MS = 2_000


class Connectivity:
    """Times the spell since the last outage. Starting up counts as one, as do a freeze and a clock step."""

    def __init__(self, database: Database, index: StreamIndex) -> None:
        self._database = database
        self._index = index
        self._gateways: dict[str, float] = {}
        self._gateway_at = self._database_at = -_SILENCE_SECONDS
        self._since = time.monotonic()

    def heard(self, gateway: str) -> None:
        self._gateway_at = self._gateways[gateway] = self._update()

    async def probe(self) -> None:
        self._update()
        step = await self._database.probe()
        self._database_at = self._update()
        if abs(step) > _STEP_MS:
            self._since = self._database_at
            log.warning("the clock has stepped", seconds=step / 1000)
            metrics.CLOCK_STEPS.inc()
            await self._index.move_deadlines(step)

    def seconds_unbroken(self) -> float:
        now = self._update()
        return now - self._since

    def gateways_heard_within(self, seconds: float) -> set[str]:
        now = time.monotonic()
        self._gateways = {gateway: at for gateway, at in self._gateways.items() if now - at <= seconds}
        return set(self._gateways)

    def _update(self) -> float:
        now = time.monotonic()
        if not self._database.is_up or now - min(self._gateway_at, self._database_at) > _SILENCE_SECONDS:
            self._since = now
        return now
