"""Alembic migrations. Each service has its own schema, its own chain and its own version table."""

import asyncio
from pathlib import Path

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from parlour_migrations.errors import MigrationError
from parlour_protocol.services import SERVICES

__all__ = ["MigrationError", "upgrade"]

_HERE = Path(__file__).parent


def upgrade(database_url: str, service: str) -> None:
    """Bring one service's schema up to date, in one transaction. Safe to run from many places at once."""
    if service not in SERVICES:
        raise MigrationError(f"There is no service {service!r}; the services are {', '.join(SERVICES)}.")
    try:
        asyncio.run(_upgrade(database_url, service))
    except CommandError as error:
        raise MigrationError(f"The {service} schema is newer than this version of Parlour: {error}") from None
    except DBAPIError as error:
        raise MigrationError(f"Postgres refused to migrate {service}: {error.orig}") from None
    except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise MigrationError(f"Cannot connect to Postgres: {str(error) or 'timed out'}") from None


async def _upgrade(database_url: str, service: str) -> None:
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: asyncpg.connect(database_url, timeout=10),
        poolclass=NullPool,
    )
    async with engine.begin() as connection:
        await connection.run_sync(_run_alembic, service)


def _run_alembic(connection: Connection, service: str) -> None:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise MigrationError(f"The database's encoding is {encoding}; Parlour needs one created as UTF8.")
    # Alembic takes no lock of its own against a second upgrade.
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:name))"), {"name": f"migrate {service}"})
    # Checked first, since even IF NOT EXISTS needs a right that a role confined to its schema lacks.
    if connection.scalar(text("SELECT to_regnamespace(:name)"), {"name": service}) is None:
        connection.execute(text(f"CREATE SCHEMA {service}"))
    connection.execute(text(f"SET LOCAL search_path = {service}"))
    config = Config(attributes={"connection": connection, "service": service})
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    config.set_main_option("version_locations", str(_HERE / "versions" / service).replace("%", "%%"))
    command.upgrade(config, "head")
