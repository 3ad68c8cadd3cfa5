"""Whether this replica reaches Postgres and hears gateways, and for how long it has."""

import time

from parlour_engine.runtime.store.database import Database

# Both are heard from every second, so this is a missed heartbeat and some slack.
_SILENCE_SECONDS = 2.5


class Connectivity:
    """Times the spell since the last outage. Starting up counts as one, and so does having been frozen."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._gateways: dict[str, float] = {}
        self._gateway_at = self._database_at = -_SILENCE_SECONDS
        self._since = time.monotonic()

    def heard(self, gateway: str) -> None:
        self._gateway_at = self._gateways[gateway] = self._update()

    async def probe(self) -> None:
        self._update()
        await self._database.probe()
        self._database_at = self._update()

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
