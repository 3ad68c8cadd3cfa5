"""A Postgres and a NATS: in containers where a Docker engine answers, else from the launcher."""

import asyncio
import functools
import secrets
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import asyncpg

from parlour_cli.local.folder import DataFolder
from parlour_cli.local.servers import running_servers

POSTGRES_IMAGE = "postgres:18.0-alpine"
NATS_IMAGE = "nats:2.11.8-alpine"


@dataclass(frozen=True)
class Servers:
    database_url: str
    nats_url: str

    @property
    def env(self):
        """The variables that make `parlour up` use these servers."""
        return {"PARLOUR_DATABASE_URL": self.database_url, "PARLOUR_NATS_URL": self.nats_url}

    def new_database(self):
        """The URL of a new, empty database. Blocks, and may be called from sync and async tests alike."""
        name = f"test_{secrets.token_hex(6)}"
        query(self.database_url, f"CREATE DATABASE {name}")
        return urlsplit(self.database_url)._replace(path=f"/{name}").geturl()


def query(database_url, sql):
    """The first value that one statement returns."""
    return _connected(database_url, lambda connection: connection.fetchval(sql))


def execute(database_url, script):
    """Run any number of statements."""
    _connected(database_url, lambda connection: connection.execute(script))


def _connected(database_url, use):
    """Uses a thread, as the caller's may have a running loop."""

    async def run():
        connection = await asyncpg.connect(database_url)
        try:
            return await use(connection)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


@functools.cache
def docker_answers():
    # In a process of its own: a failed connection leaks its socket, and warnings are errors here.
    ping = "import docker; docker.from_env(timeout=5).ping()"
    return subprocess.run([sys.executable, "-c", ping], capture_output=True).returncode == 0


@contextmanager
def launched_servers(path):
    folder = DataFolder.at(path)
    with folder.claimed(), running_servers(folder, env={}, replicas=16) as servers:
        yield Servers(servers.database_url, servers.nats_url)


@contextmanager
def container_servers():
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import ExecWaitStrategy, LogMessageWaitStrategy

    password = secrets.token_hex(16)
    postgres = (
        DockerContainer(POSTGRES_IMAGE)
        .with_envs(POSTGRES_USER="parlour", POSTGRES_PASSWORD=password)
        .with_command("postgres --max_connections=200")
        .with_exposed_ports(5432)
        # Over TCP, since the image first runs a short-lived server on its Unix socket alone.
        .waiting_for(ExecWaitStrategy(["pg_isready", "--host=127.0.0.1"]))
    )
    nats = (
        DockerContainer(NATS_IMAGE)
        .with_command(f"--jetstream --user parlour --pass {password}")
        .with_exposed_ports(4222)
        .waiting_for(LogMessageWaitStrategy("Server is ready"))
    )

    def address(container, port):
        return f"parlour:{password}@{container.get_container_host_ip()}:{container.get_exposed_port(port)}"

    with postgres, nats:
        yield Servers(f"postgresql://{address(postgres, 5432)}/parlour", f"nats://{address(nats, 4222)}")
