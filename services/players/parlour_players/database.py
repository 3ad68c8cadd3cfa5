"""The players service's connections to its own schema."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import structlog
from sqlalchemy import Executable, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from parlour_process import postgres
from parlour_process.clock import Clock, monotonic_ms
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.subjects import PLAYERS

log = structlog.get_logger()

_TIMEOUT_SECONDS = 5
# A deadlock, and a transaction that was left idle. Each is rolled back, and may be tried again.
_PASSING = ("40P01", "25P03")
_AFTER_COMMIT = "after_commit"
_NOW = text("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")


class StatementFailed(Exception):
    """Postgres refused a statement. Its own text is left out, as that may quote the data."""


class Database:
    """An outage is raised as UNAVAILABLE, after which a write may or may not have been committed."""

    def __init__(self, url: str, connections: int) -> None:
        self.clock = Clock()
        self.is_up = False
        self._servers = postgres.Servers(url)
        self._last_error = ""
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=connections,
            max_overflow=0,
            pool_timeout=_TIMEOUT_SECONDS,
            hide_parameters=True,
        )
        event.listen(self._engine.sync_engine, "checkout", postgres.replace_if_closed)

    async def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        """The rows of one statement, which commits by itself."""
        async with self._connection() as connection:
            result = await connection.execute(statement, values)
            return result.all() if result.returns_rows else ()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Commits unless an error is raised. Wait for nothing else inside: Postgres ends an idle one."""
        steps: list[Callable[[], Awaitable[object]]] = []
        async with self._connection() as connection:
            await connection.execution_options(isolation_level="READ COMMITTED")
            connection.info[_AFTER_COMMIT] = steps
            async with connection.begin():
                yield connection
        for step in dict.fromkeys(steps):
            await step()

    async def probe(self) -> None:
        asked_at = monotonic_ms()
        [(now,)] = await self.run(_NOW)
        self.clock.observe(now, asked_at)
        if self._last_error:
            log.info("Postgres is back")
        self.is_up, self._last_error = True, ""

    async def close(self) -> None:
        await asyncio.wait([asyncio.create_task(self._engine.dispose())], timeout=1)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        connection = None
        try:
            async with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            state = None if connection is None else getattr(error.orig, "sqlstate", None)
            if state in _PASSING:
                raise _too_busy() from None
            if postgres.is_about_statement(state) and not error.connection_invalidated:
                raise StatementFailed(f"{type(error.orig).__name__}, SQLSTATE {state}") from None
            raise await self._lost(error.orig or error) from None
        except PoolTimeout:
            raise _too_busy() from None
        except postgres.ERRORS as error:
            raise await self._lost(error) from None

    async def _connect(self) -> postgres.Connection:
        return await self._servers.connect(
            command_timeout=_TIMEOUT_SECONDS,
            server_settings={
                "application_name": f"parlour-{PLAYERS}",
                "search_path": PLAYERS,
                "synchronous_commit": "on",
                "lock_timeout": f"{_TIMEOUT_SECONDS - 1}s",
                # So that a frozen replica gives up its locks.
                "idle_in_transaction_session_timeout": f"{_TIMEOUT_SECONDS - 2}s",
                "jit": "off",
            },
        )

    async def _lost(self, error: BaseException) -> Refusal:
        cause = (str(error) or type(error).__name__).splitlines()[0]
        if cause != self._last_error:
            log.warning("Postgres is out of reach", error=cause)
        self.is_up, self._last_error = False, cause
        # The other connections are as likely to be silent, or to lead to a server that is now read-only.
        await self._engine.dispose()
        return Refusal(Code.UNAVAILABLE, "The database is out of reach.")


def after_commit(connection: AsyncConnection, step: Callable[[], Awaitable[object]]) -> None:
    """Run `step` once, when this transaction has committed."""
    connection.info[_AFTER_COMMIT].append(step)


def _too_busy() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The database is too busy.")
