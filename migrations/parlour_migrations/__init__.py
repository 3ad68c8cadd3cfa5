"""Alembic migrations. Each service has a schema of its own, in which the engine's one chain runs.

That chain is tracked in the schema's `engine_version`. A game may also have a chain of its own, which
runs first and is tracked in `alembic_version`. The players service has only a chain of its own.
"""

import asyncio
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from parlour_migrations.errors import MigrationError
from parlour_process import postgres
from parlour_protocol.ids import check_kind
from parlour_protocol.subjects import PLAYERS

__all__ = ["MigrationError", "upgrade"]

_HERE = Path(__file__).parent
_ENGINE_CHAIN = _HERE / "engine" / "versions"
_PLAYERS_CHAIN = _HERE / "players" / "versions"
# Where a game's own chain is, if its package names none.
_GAME_CHAINS = _HERE / "versions"


def upgrade(database_url: str, service: str, own_chain: Path | None = None) -> None:
    """Bring one service's schema up to date, in one transaction. Safe to run from many places at once.

    A schema that a later version has migrated is left as it is, so that this version can start beside it.
    """
    try:
        if service != PLAYERS:
            check_kind(service)
    except ValueError as error:
        raise MigrationError(f"{error}.") from None
    try:
        asyncio.run(_upgrade(database_url, service, own_chain or _GAME_CHAINS / service))
    except CommandError as error:
        raise MigrationError(f"The {service} schema is newer than this version of Parlour: {error}") from None
    except DBAPIError as error:
        raise MigrationError(f"Postgres refused to migrate {service}: {error.orig}") from None
    except (*postgres.ERRORS, ValueError) as error:
        raise MigrationError(f"Cannot connect to Postgres: {str(error) or 'timed out'}") from None


async def _upgrade(database_url: str, service: str, own_chain: Path) -> None:
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=postgres.Servers(database_url).connect,
        poolclass=NullPool,
    )
    async with engine.begin() as connection:
        await connection.run_sync(_run_alembic, service, own_chain)


def _run_alembic(connection: Connection, service: str, own_chain: Path) -> None:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise MigrationError(f"The database's encoding is {encoding}; Parlour needs one created as UTF8.")
    # Alembic takes no lock of its own against a second upgrade.
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:name))"), {"name": f"migrate {service}"})
    # Checked first, since even IF NOT EXISTS needs a right that a role confined to its schema lacks.
    if connection.scalar(text("SELECT to_regnamespace(:name)"), {"name": service}) is None:
        connection.execute(text(f'CREATE SCHEMA "{service}"'))
    connection.execute(text(f'SET LOCAL search_path = "{service}"'))
    if service == PLAYERS:
        config = _config(connection, service, _PLAYERS_CHAIN, "alembic_version")
        if not _is_ahead(connection, config):
            command.upgrade(config, "head")
        return
    if own_chain.is_dir():
        command.upgrade(_config(connection, service, own_chain, "alembic_version"), "head")
    _upgrade_engine(connection, _config(connection, service, _ENGINE_CHAIN, "engine_version"))


def _upgrade_engine(connection: Connection, config: Config) -> None:
    if _is_ahead(connection, config):
        return
    if _has_table(connection, "events") and not _has_table(connection, "engine_version"):
        # Format 1, or a game's own chain, made the store without tracking it here.
        command.stamp(config, "0001")
    command.upgrade(config, "head")


def _is_ahead(connection: Connection, config: Config) -> bool:
    """Whether a later version has run this chain."""
    table = config.attributes["version_table"]
    if not _has_table(connection, table):
        return False
    found: str = connection.scalar(text(f"SELECT max(version_num) FROM {table}"))
    return found > (ScriptDirectory.from_config(config).get_current_head() or "")


def _has_table(connection: Connection, name: str) -> bool:
    return connection.scalar(text("SELECT to_regclass(:name)"), {"name": name}) is not None


def _config(connection: Connection, schema: str, chain: Path, version_table: str) -> Config:
    config = Config(
        attributes={"connection": connection, "version_table": version_table, "version_table_schema": schema}
    )
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    config.set_main_option("version_locations", str(chain).replace("%", "%%"))
    return config
