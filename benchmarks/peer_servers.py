"""Starts the servers that Parlour is compared with, on loopback, each with a temporary folder of its own."""

import asyncio
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import asyncpg

from parlour_cli.bench.load import allow_sockets
from parlour_cli.local.child import POLL_SECONDS, Child, stop_together
from parlour_cli.local.ports import LOOPBACK, free_port

_START_SECONDS = 60
# workerd keeps a finished game's database open for some seconds, and fails under the usual limit of 1,024.
_WORKERD_OPEN_FILES = 8192


@dataclass(frozen=True)
class Launch:
    """What a peer's command line is made from."""

    script: Path
    port: int
    data: Path
    parlour_database: str


@dataclass(frozen=True)
class Peer:
    title: str
    protocol: str
    script: str
    command: Callable[[Launch], list[str]]


def _node(launch: Launch) -> list[str]:
    return ["node", str(launch.script), str(launch.port)]


def _node_on_postgres(launch: Launch) -> list[str]:
    return [*_node(launch), asyncio.run(_database_beside(launch.parlour_database))]


async def _database_beside(url: str) -> str:
    connection = await asyncpg.connect(url)
    try:
        await connection.execute("CREATE DATABASE peer")
    finally:
        await connection.close()
    return urlsplit(url)._replace(path="/peer").geturl()


def _workerd(launch: Launch) -> list[str]:
    allow_sockets(_WORKERD_OPEN_FILES)
    # The package's own command is a Node wrapper, whose child would outlive it.
    locate = ["node", "--print", "require('workerd').default"]
    binary = subprocess.check_output(locate, cwd=launch.script.parent, text=True).strip()
    places = [f"--socket-addr=http={LOOPBACK}:{launch.port}", f"--directory-path=data={launch.data}"]
    return [binary, "serve", str(launch.script), *places]


PEERS = {
    "boardgame-postgres": Peer("boardgame.io on Postgres", "boardgame.io", "server.js", _node_on_postgres),
    "workerd": Peer("workerd", "workerd", "workerd.capnp", _workerd),
    "boardgame-memory": Peer("boardgame.io in memory", "boardgame.io", "server.js", _node),
    "colyseus": Peer("Colyseus", "colyseus", "colyseus.mjs", _node),
}


class _Server(Child):
    # Its data is thrown away, so there is nothing to wait for.
    stop_signal = signal.SIGKILL


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def serving(peer: Peer, folder: Path, parlour_database: str) -> Iterator[int]:
    """Gives the port. On Linux, the server stops even if this process is killed outright."""
    # The caller's other settings could point a peer at their own database, or turn on its debugging.
    env = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
    with TemporaryDirectory(prefix="parlour-peer-") as scratch:
        launch = Launch(folder / peer.script, free_port(), Path(scratch), parlour_database)
        server = _Server(peer.title, peer.command(launch), env, launch.data / "server.log")
        try:
            server.start()
            give_up = time.monotonic() + _START_SECONDS
            while not _is_listening(launch.port):
                if server.pid is None or time.monotonic() > give_up:
                    raise SystemExit(f"{peer.title} did not start:\n{server.log_tail()}")
                time.sleep(POLL_SECONDS)
            yield launch.port
        finally:
            stop_together([server])
