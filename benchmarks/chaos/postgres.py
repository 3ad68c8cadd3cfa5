"""A Postgres with a synchronous standby, whose clock can be stepped."""

import asyncio
import os
import shutil
from pathlib import Path
from typing import Any, Self

import asyncpg

from parlour_cli.local import orphans
from parlour_cli.local.account import postgres_account
from parlour_cli.local.child import POLL_SECONDS
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.ports import LOOPBACK, free_port
from parlour_cli.local.postgres import Postgres
from parlour_cli.local.programs import postgres_programs
from parlour_process import postgres

# Parlour takes all its times from this function. Run it in a database before anything else connects.
SHIFTABLE_CLOCK = """
CREATE TABLE public.clock_shift AS SELECT interval '0' AS shift;
ALTER FUNCTION pg_catalog.clock_timestamp RENAME TO true_clock;
CREATE FUNCTION pg_catalog.clock_timestamp() RETURNS timestamptz LANGUAGE sql
    AS 'SELECT pg_catalog.true_clock() + shift FROM public.clock_shift';
"""
STEP_CLOCK = "UPDATE public.clock_shift SET shift = shift + interval '{seconds} seconds'"

_PASSWORD = "loopback-only"
_IS_SYNCHRONOUS = "SELECT EXISTS (SELECT FROM pg_stat_replication WHERE sync_state = 'sync')"


class PostgresPair:
    """Two servers that swap roles. Call its methods from the main thread, and one at a time."""

    def __init__(self, folder: Path) -> None:
        self.ports = [free_port(), free_port()]
        self._folders = [DataFolder.at(folder / f"postgres-{number}") for number in range(2)]
        self._servers: dict[int, Postgres] = {}
        self.primary = 0

    async def __aenter__(self) -> Self:
        for folder in self._folders:
            folder.path.mkdir(mode=0o700, parents=True)
        try:
            await self.start(self.primary)
            await self.execute(SHIFTABLE_CLOCK)
            await self.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
            await self.execute("ALTER SYSTEM SET wal_keep_size = '256MB'")
            await self.execute("ALTER SYSTEM SET wal_retrieve_retry_interval = '200ms'")
            await self.execute("SELECT pg_reload_conf()")
            await self._make_standby()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for number in self._servers:
            self.kill(number)

    @staticmethod
    def url(*ports: int) -> str:
        return f"postgresql://parlour:{_PASSWORD}@{','.join(f'{LOOPBACK}:{port}' for port in ports)}/parlour"

    async def start(self, number: int) -> None:
        server = self._servers[number] = Postgres(
            self._folders[number], self.ports[number], _PASSWORD, replicas=32
        )
        server.start()
        while not server.is_ready():
            server.require_alive()
            await asyncio.sleep(POLL_SECONDS)

    def kill(self, number: int) -> None:
        orphans.kill(self._folders[number].tag, only_postgres=True)
        self._servers[number].finish_by(0)

    async def promote_standby(self) -> None:
        """Kills the primary. Commits wait until it has been rebuilt as the new standby."""
        self.kill(self.primary)
        self.primary = 1 - self.primary
        await self.execute("SELECT pg_promote()")
        await self._make_standby()

    async def set_read_only(self, is_read_only: bool) -> None:
        """A session that begins meanwhile stays read-only for as long as it lasts."""
        await self.execute(f"ALTER DATABASE parlour SET default_transaction_read_only = {is_read_only}")
        if is_read_only:
            await self.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE application_name LIKE 'parlour-%'"
            )

    async def execute(self, script: str) -> None:
        connection = await self._connect()
        try:
            await connection.execute(script)
        finally:
            connection.terminate()

    async def fetch(self, sql: str) -> Any:
        connection = await self._connect()
        try:
            return await connection.fetchval(sql)
        finally:
            connection.terminate()

    async def wait_for_standby(self) -> None:
        while not await self.fetch(_IS_SYNCHRONOUS):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    async def _connect(self) -> postgres.Connection:
        return await asyncpg.connect(
            self.url(self.ports[self.primary]),
            connection_class=postgres.Connection,
            server_settings={"default_transaction_read_only": "off"},
        )

    async def _make_standby(self) -> None:
        cluster = self._folders[standby := 1 - self.primary].cluster
        shutil.rmtree(cluster, ignore_errors=True)
        program = postgres_programs(postgres_account(cluster), None) / "pg_basebackup"
        copying = await asyncio.create_subprocess_exec(
            program,
            *("--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"),
            *(f"--pgdata={cluster}", f"--dbname={self.url(self.ports[self.primary])}"),
            env={"PATH": os.defpath},
        )
        if await copying.wait():
            raise RuntimeError("pg_basebackup failed")
        await self.start(standby)
        await self.wait_for_standby()
