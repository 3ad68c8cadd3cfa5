"""What a service checks of its database before it starts."""

import asyncio

from sqlalchemy import text

from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import Database, ReplicaTooOld, StatementFailed
from parlour_process.lifecycle import CannotStart
from parlour_protocol.errors import Refusal

# The oldest revision of the engine's chain that this code works with. Later ones only add to it.
OLDEST_REVISION = "0006"


async def await_database(replica: Replica, game_revision: str) -> None:
    """Wait until Postgres answers. Raises CannotStart if this version cannot safely use it."""
    while True:
        try:
            await _check(replica.database, replica.service, game_revision)
            await replica.connectivity.probe()
            return
        except ReplicaTooOld as refusal:
            raise CannotStart(refusal.cause) from None
        except Refusal:
            await asyncio.sleep(0.25)


async def _check(database: Database, service: str, game_revision: str) -> None:
    [(fsync,)] = await database.run(text("SHOW fsync"))
    if fsync != "on":
        raise CannotStart("Postgres has fsync off, so it could lose acknowledged moves")
    cure = f"run `parlour migrate {service}`"
    if not (found := await _revision(database, "alembic_version")):
        raise CannotStart(f"its schema is missing; {cure}")
    if found < game_revision or await _revision(database, "engine_version") < OLDEST_REVISION:
        raise CannotStart(f"its schema is out of date; {cure}")


async def _revision(database: Database, version_table: str) -> str:
    """Empty if the table is missing. Revisions have four digits, so they compare as text."""
    try:
        [(found,)] = await database.run(text(f"SELECT max(version_num) FROM {version_table}"))
    except StatementFailed:
        return ""
    return found or ""
