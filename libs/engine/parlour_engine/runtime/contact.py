"""Whether this replica is in touch with Postgres and with gateways, and for how long it has been."""

import time

from parlour_engine.runtime.database import Database

# Both are heard from every second, so this is a missed beat and some slack.
_SILENCE_SECONDS = 2.5


class Contact:
    """A replica that has just started, or was frozen, knows nothing of the time before: that is an outage."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._gateways: dict[str, float] = {}
        self._gateway_at = self._database_at = -_SILENCE_SECONDS
        self._since = time.monotonic()

    def heard(self, gateway: str) -> None:
        self._gateway_at = self._gateways[gateway] = self._look()

    async def probe(self) -> None:
        self._look()
        await self._database.probe()
        self._database_at = self._look()

    def seconds_unbroken(self) -> float:
        now = self._look()
        return now - self._since

    def gateways_heard_within(self, seconds: float) -> set[str]:
        now = time.monotonic()
        self._gateways = {gateway: at for gateway, at in self._gateways.items() if now - at <= seconds}
        return set(self._gateways)

    def _look(self) -> float:
        now = time.monotonic()
        if not self._database.is_up or now - min(self._gateway_at, self._database_at) > _SILENCE_SECONDS:
            self._since = now
        return now
