"""The real `parlour up`, run as a subprocess, with the means to break it."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from parlour_cli.local import orphans, readiness
from parlour_cli.local.folder import DataFolder, write_private
from parlour_cli.local.ports import free_port
from parlour_cli.local.postgres import Postgres
from parlour_cli.local.records import Secrets
from tests.harness import BUILT_IN
from tests.harness.waiting import until_sync

PARLOUR = (sys.executable, "-m", "parlour_cli")
CHEAP_PASSWORDS = {"PARLOUR_PASSWORD_MEMORY_KIB": "8", "PARLOUR_PASSWORD_PASSES": "1"}


def environment(extra=None):
    """This process's environment without the developer's own Parlour settings and games, plus `extra`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
    return inherited | {"PARLOUR_GAMES": ",".join(BUILT_IN)} | (extra or {})


class Stack:
    """Its methods block; from an async test with work in flight, call the slow ones in `asyncio.to_thread`.

    `url` stays the same across restarts of `up`, and so do the server URLs and the tokens.
    `scale` and `env` may be changed between a stop and a start. Each of `games` adds seconds to a start.
    """

    def __init__(self, data, *, games=BUILT_IN, scale=None, env=None, command=PARLOUR, port=None):
        self.data = Path(data)
        self.scale = dict(scale or {})
        self.env = {"PARLOUR_GAMES": ",".join(games)} | CHEAP_PASSWORDS | (env or {})
        self.port = free_port() if port is None else port
        self.process = None
        self._command = command
        self._folder = DataFolder.at(self.data)
        self._output = self.data.with_name(f"{self.data.name}.out")
        self.nats_store = self._folder.nats_store

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def launch(self):
        """Run `parlour up` without waiting for it."""
        assert self.process is None or self.process.poll() is not None, "this stack is already running"
        scale = [f"--scale={name}={count}" for name, count in self.scale.items()]
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                [*self._command, "up", f"--data={self.data}", f"--port={self.port}", *scale],
                env=environment(self.env),
                cwd=self.data.parent,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def start(self):
        """Run `parlour up` and wait until it is ready."""
        if self._command is PARLOUR and not self.data.exists() and "PARLOUR_DATABASE_URL" not in self.env:
            _copy_empty_cluster(self._folder)
        self.launch()
        try:
            running = until_sync(self._running, timeout=150)
        except BaseException:
            self.stop()
            raise
        self.url = running.url
        self.gateway_urls = [each.url for each in running.status.processes if each.name == "gateway"]
        self.database_url = running.status.database_url
        self.nats_url = running.status.nats_url
        self.analyst_token = running.analyst_token
        self.admin_token = running.admin_token
        self.backend_token = running.backend_token
        self.kinds = [
            each
            for each in dict.fromkeys(process.name for process in running.status.processes)
            if each not in ("postgres", "nats", "gateway", "players")
        ]
        self._services = [*self.kinds, *(["players"] if self.pids("players") else [])]
        self._size = len(running.status.processes)
        return self

    def wait_ready(self, timeout=60):
        """Wait until every process runs, every gateway hears every replica, and Postgres is open."""
        replicas = {name: self.scale.get(name, 1) for name in self._services}

        def ready():
            return (
                len(self._processes()) == self._size
                and self._postgres_is_ready()
                and not readiness.awaited(self.gateway_urls, replicas)
            )

        until_sync(ready, timeout)

    def is_serving_games(self):
        """Whether every gateway answers and is ready, which it is with no players service."""
        return not readiness.awaited(self.gateway_urls, {})

    def pids(self, name=None):
        """The live pids of one kind of process, or of all, in replica order."""
        return [each.pid for each in self._processes() if name in (None, each.name)]

    def kill(self, name, index=0):
        """SIGKILL one process and return its pid once it is dead. `up` restarts it at once."""
        process = psutil.Process(self.pids(name)[index])
        process.kill()
        until_sync(lambda: not orphans.is_alive(process))
        return process.pid

    def kill_everything(self):
        """SIGKILL `up` and all that it started, giving none of them the chance to react."""
        up = psutil.Process(self.process.pid)
        up.suspend()
        descendants = up.children(recursive=True)
        for act in (psutil.Process.suspend, psutil.Process.kill):
            for process in descendants:
                with suppress(psutil.NoSuchProcess):
                    act(process)
        self.process.kill()
        self.process.wait()
        until_sync(lambda: not any(map(orphans.is_alive, descendants)))

    def stop(self):
        """Stop with SIGTERM and return the exit status. Leaves no process, whatever state it finds."""
        if self.process is None:
            return None
        try:
            self.process.terminate()
            with suppress(psutil.NoSuchProcess):
                if self.process.poll() is None:
                    psutil.Process(self.process.pid).resume()
            return self.process.wait(45)
        finally:
            self.process.kill()
            self.process.wait()
            if self.data.exists() and self._folder.running() is None:
                orphans.kill(self._folder.tag)

    def logs(self, name=None):
        """What one kind of process has logged, or else everything, with `up`'s own output first."""
        files = sorted(self._folder.logs.glob(f"{name or ''}*.log"))
        return "".join(
            file.read_text(errors="replace") for file in (files if name else [self._output, *files])
        )

    def _running(self):
        assert self.process.poll() is None, f"`parlour up` has exited:\n{self._output.read_text()}"
        running = self._folder.running()
        return running if running and running.pid == self.process.pid else None

    def _processes(self):
        return [each for each in until_sync(self._running).status.processes if _is_alive(each.pid)]

    def _postgres_is_ready(self):
        for pid in self.pids("postgres"):
            try:
                words = (self._folder.cluster / "postmaster.pid").read_text().split()
            except FileNotFoundError:
                return False
            return words[:1] == [str(pid)] and words[-1:] == ["ready"]
        return True


def _copy_empty_cluster(folder):
    """Saves running initdb for every stack."""
    template = _empty_cluster()
    with folder.claimed():
        secrets = Secrets.generate().model_copy(
            update={"postgres_password": template.secrets().postgres_password}
        )
        write_private(folder.path / "secrets.json", secrets.model_dump_json(by_alias=True))
        shutil.copytree(template.cluster, folder.cluster)


@cache
def _empty_cluster():
    folder = DataFolder.at(Path(tempfile.mkdtemp(prefix="parlour-cluster-")))
    atexit.register(shutil.rmtree, folder.path)
    Postgres(folder, port=0, password=folder.secrets().postgres_password, replicas=1)
    return folder


def _is_alive(pid):
    try:
        return orphans.is_alive(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return False
