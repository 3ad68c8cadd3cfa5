"""A service's connections to its own schema."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import asyncpg
import structlog
from sqlalchemy import Executable, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import create_async_engine

from parlour_process import postgres
from parlour_process.clock import Clock, monotonic_ms
from parlour_protocol.errors import Code, Refusal

log = structlog.get_logger()

# Longer than a gateway waits, so this only frees connections to a server that has vanished.
_TIMEOUT_SECONDS = 5

# It commits a write, as only that shows that a move could be stored. All replicas write one row, so while
# commits hang, one backend waits and the others give up on its lock.
_PROBE = (
    "INSERT INTO leases VALUES ('probe', '', clock_timestamp())"
    " ON CONFLICT (name) DO UPDATE SET expires = excluded.expires"
    " RETURNING (extract(epoch FROM expires) * 1000)::bigint"
)


class StatementFailed(Exception):
    """Postgres answered, and refused the statement. Nothing was stored."""


class ReplicaTooOld(Refusal):
    """The schema holds what only a later version can read, so this replica may not connect."""

    def __init__(self, cause: str) -> None:
        super().__init__(Code.UNAVAILABLE, "This replica is older than its database.")
        self.cause = cause


class _Outage(Refusal):
    def __init__(self, was_connected: bool) -> None:
        super().__init__(Code.UNAVAILABLE, "The database is out of reach.")
        self.was_connected = was_connected


class Database:
    """Every statement commits by itself, so a frozen replica never holds a lock or a transaction.

    `level` is this replica's feature level, and `level_in_use` the schema's, as last seen.
    """

    def __init__(self, url: str, schema: str, connections: int, level: int) -> None:
        self.clock = Clock()
        self.is_up = False
        self.level_in_use = 1
        self._servers = postgres.Servers(url)
        self._schema = schema
        self._level = level
        self._last_error = ""
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=max(1, connections - 1),
            max_overflow=0,
            pool_timeout=_TIMEOUT_SECONDS,
            pool_reset_on_return=None,
            hide_parameters=True,
        )
        event.listen(self._engine.sync_engine, "checkout", postgres.replace_if_closed)
        self._connections: WeakSet[postgres.Connection] = WeakSet()
        self._reserved: postgres.Connection | None = None
        self._reserved_lock = asyncio.Lock()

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
            if postgres.is_about_statement(state) and not error.connection_invalidated:
                # Postgres's own text may quote the data, and so the secrets, that it refused.
                raise StatementFailed(f"{type(error.orig).__name__}, SQLSTATE {state}") from None
            raise self._lost(error.orig or error, connection is not None) from None
        except PoolTimeout:
            raise Refusal(Code.UNAVAILABLE, "The database is too busy.") from None
        except postgres.ERRORS as error:
            raise self._lost(error, connection is not None) from None

    async def run_reserved(self, sql: str, *values: object) -> Sequence[Any]:
        """As `run`, for appends. They have a connection of their own, so that no reading holds up a move.

        It skips SQLAlchemy, for the gain that docs/design/performance.md gives.
        """
        async with self._reserved_lock:
            connection = self._reserved
            was_connected = connection is not None and not connection.is_closed()
            try:
                if connection is None or not was_connected:
                    self._reserved = connection = await self._connect()
                    # A server that has restarted shows commits that its standby never got. This waits until
                    # it has them, so that none is acknowledged to a retry.
                    await connection.execute(_PROBE)
                    was_connected = True
                return await connection.fetch(sql, *values)
            except BaseException as error:
                if was_connected and postgres.is_about_statement(state := getattr(error, "sqlstate", None)):
                    raise StatementFailed(f"{type(error).__name__}, SQLSTATE {state}") from None
                if connection:
                    connection.terminate()
                raise self._lost(error) if isinstance(error, postgres.ERRORS) else error from None

    async def probe(self) -> int:
        """Learn whether Postgres commits. Gives the milliseconds by which its clock has stepped."""
        asked_at = monotonic_ms()
        try:
            [(now,)] = await self.run(text(_PROBE))
        except StatementFailed as error:
            raise self._lost(error) from None
        except _Outage as outage:
            # The others are as likely to be silent, or to lead to a server that is no longer the primary.
            if outage.was_connected:
                self._hang_up()
            raise
        if self._last_error:
            log.info("Postgres is back")
        self.is_up, self._last_error = True, ""
        return self.clock.observe(now, asked_at)

    async def close(self) -> None:
        self._hang_up()
        await asyncio.wait([asyncio.create_task(self._engine.dispose())], timeout=1)

    def _hang_up(self) -> None:
        for connection in tuple(self._connections):
            connection.terminate()

    async def _connect(self) -> postgres.Connection:
        connection = await self._servers.connect(
            command_timeout=_TIMEOUT_SECONDS,
            server_settings={
                # `features.FeatureGate` reads other replicas' levels from this.
                "application_name": f"parlour-{self._schema}/{self._level}",
                "search_path": self._schema,
                # Whatever the server's defaults: durability needs the first, and `append` the second.
                "synchronous_commit": "on",
                "default_transaction_isolation": "read committed",
                # A backend whose client has hung up would otherwise wait for its lock for ever.
                "lock_timeout": f"{_TIMEOUT_SECONDS - 1}s",
                "jit": "off",
            },
        )
        self._connections.add(connection)
        try:
            await self._check_level(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _check_level(self, connection: postgres.Connection) -> None:
        """The level rises only while no older replica is connected, so a check on connecting is enough."""
        # The check at start-up names a schema that is not migrated.
        with suppress(asyncpg.UndefinedTableError):
            self.level_in_use = await connection.fetchval("SELECT level FROM feature_level")
        if self.level_in_use > self._level:
            cause = (
                f"its schema is in use at feature level {self.level_in_use}, "
                f"newer than the {self._level} that this version knows"
            )
            self._lost(cause)
            raise ReplicaTooOld(cause)

    def _lost(self, error: BaseException | str, was_connected: bool = False) -> Refusal:
        cause = (str(error) or type(error).__name__).splitlines()[0]
        if cause != self._last_error:
            log.warning("Postgres is out of reach", error=cause)
        self.is_up, self._last_error = False, cause
        return _Outage(was_connected)


def is_outage(error: BaseException) -> bool:
    return isinstance(error, Refusal) and error.code is Code.UNAVAILABLE


def is_database_fault(error: BaseException) -> bool:
    """As against a fault of the one stream that was being read."""
    return is_outage(error) or isinstance(error, StatementFailed)
