"""Writing a file that the user named."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from parlour_cli.errors import CommandError
from parlour_cli.local.folder import move_durably


def save(path: Path, content: bytes) -> None:
    with saving(path) as file:
        file.write(content)


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """Writes a file atomically: afterwards it is complete, or if the block raises, unchanged."""
    try:
        # A pipe or a device is to be written to, not replaced.
        with path.open("wb") if path.exists() and not path.is_file() else _replacing(path.resolve()) as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    temporary = path.with_name(f".parlour-{secrets.token_hex(6)}")
    try:
        with temporary.open("xb") as file:
            if path.exists():
                shutil.copymode(path, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        move_durably(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
