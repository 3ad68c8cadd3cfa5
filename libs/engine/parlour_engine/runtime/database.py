"""A service's connections to its own schema."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import asyncpg
import structlog
from sqlalchemy import Executable, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import create_async_engine

from parlour_process.clock import Clock, local_ms
from parlour_protocol.errors import Code, Refusal

log = structlog.get_logger()

# Longer than a gateway waits, so this only frees connections to a server that has vanished.
_TIMEOUT_SECONDS = 5
# SQLSTATE classes for a lost connection, exhausted resources, a shutdown and a failing disk, and the
# state of a standby that has not been promoted yet.
_OUTAGES = ("08", "53", "57", "58", "25006")

_NOW = text("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")


class Database:
    """Every statement commits by itself, so a frozen replica never holds a lock or a transaction."""

    def __init__(self, url: str, schema: str, connections: int) -> None:
        self.clock = Clock()
        self.is_up = False
        self._url = url
        self._schema = schema
        self._last_error = ""
        self._plain: asyncpg.Connection[asyncpg.Record] | None = None
        self._plain_turn = asyncio.Lock()
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=connections,
            max_overflow=0,
            pool_timeout=_TIMEOUT_SECONDS,
            pool_reset_on_return=None,
            hide_parameters=True,
        )

    async def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        """The statement's rows. After UNAVAILABLE, a write may or may not have been committed."""
        connection = None
        try:
            async with self._engine.connect() as connection:
                result = await connection.execute(statement, values)
                return result.all() if result.returns_rows else ()
        except DBAPIError as error:
            # Being refused a connection is an outage, whatever the reason given.
            state = None if connection is None else getattr(error.orig, "sqlstate", None)
            if state and not state.startswith(_OUTAGES) and not error.connection_invalidated:
                # Postgres's own text may quote the data, and so the secrets, that it refused.
                raise StatementFailed(f"{type(error.orig).__name__}, SQLSTATE {state}") from None
            raise self._lost(error.orig or error) from None
        except PoolTimeout:
            raise Refusal(Code.UNAVAILABLE, "The database is too busy.") from None
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            raise self._lost(error) from None

    async def run_plain(self, statement: str, *values: object) -> Sequence[Any]:
        """As `run`, on a connection of its own and without SQLAlchemy, which costs as much again."""
        async with self._plain_turn:
            connection, self._plain = self._plain, None
            try:
                if connection is None or connection.is_closed():
                    connection = None
                    connection = await self._connect()
                rows: Sequence[Any] = await connection.fetch(statement, *values)
                self._plain = connection
                return rows
            except asyncpg.PostgresError as error:
                if connection is None or (error.sqlstate or "08").startswith(_OUTAGES):
                    raise self._lost(error) from None
                self._plain = connection
                raise StatementFailed(f"{type(error).__name__}, SQLSTATE {error.sqlstate}") from None
            except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
                raise self._lost(error) from None
            finally:
                if connection is not None and self._plain is None:
                    connection.terminate()

    async def probe(self) -> None:
        """Learn whether Postgres answers, and what time it makes it."""
        asked_at = local_ms()
        [(now,)] = await self.run(_NOW)
        self.clock.observe(now, asked_at)
        if self._last_error:
            log.info("Postgres is back")
        self.is_up, self._last_error = True, ""

    async def close(self) -> None:
        if self._plain:
            self._plain.terminate()
        await asyncio.wait([asyncio.create_task(self._engine.dispose())], timeout=1)

    async def _connect(self) -> Any:
        return await asyncpg.connect(
            self._url,
            timeout=_TIMEOUT_SECONDS,
            command_timeout=_TIMEOUT_SECONDS,
            server_settings={
                "application_name": f"parlour-{self._schema}",
                "search_path": self._schema,
                # Whatever the server's defaults: the promise rests on the first, and append on the second.
                "synchronous_commit": "on",
                "default_transaction_isolation": "read committed",
                "jit": "off",
            },
        )

    def _lost(self, error: BaseException) -> Refusal:
        cause = (str(error) or type(error).__name__).splitlines()[0]
        if cause != self._last_error:
            log.warning("Postgres is out of reach", error=cause)
        self.is_up, self._last_error = False, cause
        return Refusal(Code.UNAVAILABLE, "The database is out of reach.")


class StatementFailed(Exception):
    """Postgres answered, and refused. Nothing was stored."""
