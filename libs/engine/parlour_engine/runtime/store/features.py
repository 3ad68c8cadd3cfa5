"""Holding a new feature back until no older replica is left to meet what it stores."""

from sqlalchemy import text

from parlour_engine.runtime.store.database import Database
from parlour_protocol.errors import Code, Refusal

# Each connection's application_name ends with its replica's level. Format 1's have none, and are level 1.
# Postgres lists a replica that is frozen or cut off from NATS too, whose projector could still skip an event.
# After a restart of Postgres, replicas are given time to connect again.
_RAISE = text(
    """
    UPDATE feature_level SET level = greatest(level, :level)
    WHERE level >= :level OR (now() - pg_postmaster_start_time() > interval '3 seconds' AND NOT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND has_table_privilege(usesysid, 'events', 'INSERT')
            AND split_part(application_name, '/', 1) = split_part(current_setting('application_name'), '/', 1)
            AND coalesce(CAST(substring(application_name, '/([0-9]{1,9})$') AS integer), 1) < :level
    ))
    RETURNING level
    """
)


class FeatureGate:
    """The schema records the highest feature level in use.

    Once that has risen, older replicas cannot connect.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    async def require(self, level: int) -> None:
        """Raise the level in use to this one, or refuse if a replica of a lower level is connected."""
        if level > self._database.level_in_use and not await self.try_to_use(level):
            raise Refusal(Code.UNAVAILABLE, "That must wait until every replica of this service is upgraded.")

    async def try_to_use(self, level: int) -> bool:
        """As `require`, for a feature that has an older way to fall back on."""
        if level > self._database.level_in_use:
            for (raised,) in await self._database.run(_RAISE, {"level": level}):
                self._database.level_in_use = raised
        return level <= self._database.level_in_use
