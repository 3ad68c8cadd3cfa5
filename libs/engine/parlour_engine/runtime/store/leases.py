"""Leases, kept in Postgres, for the jobs that one replica does for all."""

import time

from sqlalchemy import text

from parlour_engine.runtime.store.database import Database

_SECONDS = 3
_TAKE = text(
    f"INSERT INTO leases VALUES (:name, :holder, clock_timestamp() + interval '{_SECONDS} seconds')"
    " ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires = excluded.expires"
    # One that ends too far ahead was taken before the clock stepped back.
    " WHERE leases.holder = excluded.holder OR leases.expires NOT BETWEEN clock_timestamp()"
    f" AND clock_timestamp() + interval '{2 * _SECONDS} seconds' RETURNING 1"
)
_RELEASE = text("DELETE FROM leases WHERE name = :name AND holder = :holder")


class Lease:
    """A lease that picks one replica for a background job. Correctness never depends on it.

    A holder may be frozen past the lease's end, so the job must be safe to run twice.
    """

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
