"""The data folder: its layout, its lock and its records."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

import platformdirs
from pydantic import ValidationError

from parlour_cli.errors import CommandError
from parlour_cli.local.records import Ports, Record, Running, Secrets

R = TypeVar("R", bound=Record)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cluster = path / "postgres"
        self.nats_store = path / "nats"
        self.nats_config = path / "nats.conf"
        self.logs = path / "logs"
        self._lock = path / "up.lock"
        self._secrets = path / "secrets.json"
        self._ports = path / "ports.json"
        self._running = path / "running.json"

    @classmethod
    def at(cls, path: Path | None) -> Self:
        return cls((path or platformdirs.user_data_path("parlour")).expanduser().resolve())

    @property
    def tag(self) -> str:
        """An id for this folder on its processes' command lines.

        A move keeps the tag; a copy gets its own.
        """
        stat = self.path.stat()
        return f"parlour-{stat.st_dev:x}-{stat.st_ino:x}"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Creates the folder and locks it against another `up`.

        The kernel frees the lock however its holder ends.
        """
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.logs.mkdir(mode=0o700, exist_ok=True)
            lock = os.open(self._lock, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise CommandError(f"Cannot use {self.path} as the data folder: {error.strerror}.") from error
        try:
            # `status` takes the lock for an instant to test it, so one refusal proves nothing.
            deadline = time.monotonic() + 0.5
            while not _try_lock(lock, fcntl.LOCK_EX):
                if time.monotonic() > deadline:
                    raise CommandError(
                        f"Another `parlour up` is already running on {self.path}. "
                        "Stop it, or choose another folder with --data."
                    )
                time.sleep(0.02)
            self._running.unlink(missing_ok=True)
            try:
                yield
            finally:
                self._running.unlink(missing_ok=True)
        finally:
            os.close(lock)

    def running(self) -> Running | None:
        return _read(self._running, Running) if self._is_claimed() else None

    def require_running(self) -> Running:
        if running := self.running():
            return running
        if self._is_claimed():
            raise CommandError(f"`parlour up` on {self.path} is not ready yet.")
        raise CommandError(
            f"Parlour is not running on {self.path}. Start it with `parlour up`, or give its --data."
        )

    def publish(self, running: Running) -> None:
        write_private(self._running, running.model_dump_json(by_alias=True))

    def stored_secrets(self) -> Secrets | None:
        return _read(self._secrets, Secrets)

    def secrets(self) -> Secrets:
        """The folder's secrets, generated on first use."""
        stored = self.stored_secrets()
        if stored and stored.backend_token:
            return stored
        fresh = Secrets.generate()
        if stored:
            fresh = stored.model_copy(update={"backend_token": fresh.backend_token})
        write_private(self._secrets, fresh.model_dump_json(by_alias=True, indent=2))
        return fresh

    def last_ports(self) -> Ports:
        return _read(self._ports, Ports) or Ports()

    def remember(self, ports: Ports) -> None:
        write_private(self._ports, ports.model_dump_json())

    def _is_claimed(self) -> bool:
        try:
            with self._lock.open() as lock:
                return not _try_lock(lock.fileno(), fcntl.LOCK_SH)
        except FileNotFoundError:
            return False
        except OSError as error:
            raise CommandError(f"Cannot read {self.path}: {error.strerror}.") from error


def write_private(path: Path, text: str) -> None:
    """Replace a file, atomically and durably, with one that only its owner can read."""
    temporary = path.with_name(f"{path.name}.new")
    temporary.unlink(missing_ok=True)
    with os.fdopen(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    move_durably(temporary, path)


def move_durably(source: Path, target: Path) -> None:
    source.replace(target)
    parent = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(parent)
    finally:
        os.close(parent)


def _read(path: Path, record: type[R]) -> R | None:
    try:
        return record.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        raise CommandError(f"{path} is damaged: {error.errors()[0]['msg']}.") from error


def _try_lock(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
