"""The data folder's own Postgres."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from parlour_cli.errors import CommandError
from parlour_cli.local import orphans
from parlour_cli.local.account import postgres_account
from parlour_cli.local.child import Child
from parlour_cli.local.folder import DataFolder, move_durably, write_private
from parlour_cli.local.ports import LOOPBACK
from parlour_cli.local.programs import postgres_programs

CONNECTIONS_PER_REPLICA = 6
# For migrations, analysts, and the connections of a dead replica that Postgres has yet to notice.
SPARE_CONNECTIONS = 94

# The user's PG* and locale variables are meant for other clusters.
_ENV = {"PATH": os.defpath, "LC_ALL": "C"}

# One to a line. The confined logins must not find another database in which they may write.
_FIRST_STATEMENTS = "CREATE DATABASE parlour\nREVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC\n"


class Postgres(Child):
    # SIGTERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(self, folder: DataFolder, port: int, password: str, replicas: int) -> None:
        self.client_url = f"postgresql://parlour:{password}@{LOOPBACK}:{port}/parlour"
        self._folder = folder
        self._tag = folder.tag
        self._password = password
        self._pid_file = folder.cluster / "postmaster.pid"
        self._account = postgres_account(folder.cluster)
        self._programs = postgres_programs(self._account, _major_version(folder.cluster))
        command = [
            str(self._programs / "postgres"),
            orphans.postgres_mark(self._tag),
            f"--listen_addresses={LOOPBACK}",
            f"--port={port}",
            "--unix_socket_directories=",
            f"--max_connections={replicas * CONNECTIONS_PER_REPLICA + SPARE_CONNECTIONS}",
            "--fsync=on",
            "--synchronous_commit=on",
        ]
        super().__init__("postgres", command, _ENV, folder.logs / "postgres.log")
        if not folder.cluster.exists():
            self._create_cluster()
        elif self._account.ids and folder.cluster.stat().st_uid == 0:
            # Root has copied or restored the folder. The top goes last, as it marks the work as done.
            for path in (*folder.cluster.rglob("*"), folder.cluster):
                self._account.give(path)

    def start(self) -> None:
        # Backends can outlive a killed postmaster. Once they are gone the pid file protects nothing,
        # and Postgres would refuse to start if its pid had been reused or were a zombie's.
        orphans.kill(self._tag, only_postgres=True)
        self._pid_file.unlink(missing_ok=True)
        with self._account.access_to(self._folder.cluster) as access:
            self._spawn([*self._command, "-D", str(access.path)], self._account, access.descriptors)

    def is_ready(self) -> bool:
        """Reads the status line of the pid file, as `pg_ctl --wait` does."""
        try:
            return self._pid_file.read_bytes().split()[-1:] == [b"ready"]
        except FileNotFoundError:
            return False

    def _create_cluster(self) -> None:
        """Built aside and then renamed, so that an interrupted first run leaves no half-made cluster."""
        for abandoned in self._folder.path.glob(".initdb-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with tempfile.TemporaryDirectory(
            prefix=".initdb-", dir=self._folder.path, ignore_cleanup_errors=True
        ) as name:
            aside = Path(name)
            write_private(aside / "password", self._password)
            self._account.give(aside / "password")
            self._account.give(aside)
            with self._account.access_to(aside) as access:
                cluster = ("-D", str(access.path / "cluster"))
                login = ("--username=parlour", f"--pwfile={access.path / 'password'}", "--auth=scram-sha-256")
                self._run(
                    "initdb", *cluster, *login, "--encoding=UTF8", "--locale=C", keep=access.descriptors
                )
                single_user = ("--single", *cluster, "--exit_on_error=on", "postgres")
                self._run("postgres", *single_user, keep=access.descriptors, sql=_FIRST_STATEMENTS)
            move_durably(aside / "cluster", self._folder.cluster)

    def _run(self, program: str, *arguments: str, keep: tuple[int, ...], sql: str = "") -> None:
        done = subprocess.run(
            [self._programs / program, *arguments],
            input=sql,
            env=_ENV,
            cwd="/",
            pass_fds=keep,
            capture_output=True,
            text=True,
            **self._account.identity,
        )
        if done.returncode != 0:
            raise CommandError(f"Cannot create a database in {self._folder.path}:\n{done.stderr.strip()}")


def _major_version(cluster: Path) -> int | None:
    if not cluster.exists():
        return None
    try:
        return int((cluster / "PG_VERSION").read_text())
    except (OSError, ValueError) as error:
        raise CommandError(f"{cluster} is not a Postgres cluster that this user can read: {error}") from error
