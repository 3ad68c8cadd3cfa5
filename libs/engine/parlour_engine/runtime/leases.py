"""Work that one replica does for all, until it stops renewing its lease."""

import time

from sqlalchemy import text

from parlour_engine.runtime.database import Database

_SECONDS = 3
_TAKE = text(
    f"INSERT INTO leases VALUES (:name, :holder, clock_timestamp() + interval '{_SECONDS} seconds')"
    " ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires = excluded.expires"
    " WHERE leases.holder = excluded.holder OR leases.expires < clock_timestamp() RETURNING 1"
)
_RELEASE = text("DELETE FROM leases WHERE name = :name AND holder = :holder")


class Lease:
    """It saves work and no more. A holder may be frozen past its end, so the work must be safe to repeat."""

    def __init__(self, database: Database, name: str, holder: str) -> None:
        self._database = database
        self._who = {"name": name, "holder": holder}
        self._renew_at = 0.0

    async def hold(self) -> bool:
        now = time.monotonic()
        if now >= self._renew_at:
            if not await self._database.run(_TAKE, self._who):
                return False
            self._renew_at = now + _SECONDS / 3
        return True

    async def release(self) -> None:
        await self._database.run(_RELEASE, self._who)
