"""Writing a file that the user named."""

import os
import secrets
import shutil
from pathlib import Path

from parlour_cli.errors import CommandError
from parlour_cli.local.folder import move_durably


def save(path: Path, content: bytes) -> None:
    """Writes a file atomically: afterwards it is complete, or unchanged."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is to be written to, not replaced.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error


def _replace(path: Path, content: bytes) -> None:
    temporary = path.with_name(f".parlour-{secrets.token_hex(6)}")
    try:
        with temporary.open("xb") as file:
            if path.exists():
                shutil.copymode(path, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        move_durably(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
