"""A dataset's folder while it is being written."""

import fcntl
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from parlour_cli.datasets.formats import FORMATS, format_named
from parlour_cli.errors import CommandError
from parlour_cli.local.folder import move_durably
from parlour_replay.datasets.columns import Column

_PARTIAL = ".parlour-partial"


class Folder:
    """The tables so far. They are in a hidden folder, under names that no reader takes for tables."""

    def __init__(self, scratch: Path, extension: str, mode: int, held: ExitStack) -> None:
        self._scratch, self._mode, self._held = scratch, mode, held
        self._format = format_named(extension)
        self._adders: dict[str, Callable[[Any], object]] = {}

    def open(self, table: str, columns: Sequence[Column]) -> None:
        if table not in self._adders:
            opener = partial(os.open, mode=self._mode)
            file = self._held.enter_context(open(self._scratch / table, "wb", opener=opener))  # noqa: SIM115
            self._held.callback(os.fsync, file)
            self._held.callback(file.flush)
            self._adders[table] = self._held.enter_context(self._format.writing(file, columns))

    def add(self, table: str, chunk: Any) -> None:
        self._adders[table](chunk)


@contextmanager
def writing(
    output: Path, extension: str, known: Collection[str], sources: Sequence[Path], *, is_public: bool
) -> Iterator[Folder]:
    """If the block raises nothing, its tables replace all the `known` ones. Otherwise nothing changes."""
    replaced = [output / f"{table}.{extension}" for table in known]
    try:
        _require_safe(output, replaced, sources, is_public)
        with _locked(output) as scratch:
            with ExitStack() as held:
                yield Folder(scratch, extension, 0o666 if is_public else 0o600, held)
            # With `games` the first to go and the last to come, a mixture of two runs is never a dataset.
            for path in sorted(replaced, key=lambda path: path.stem != "games"):
                path.unlink(missing_ok=True)
            for path in sorted(scratch.iterdir(), key=lambda path: path.name == "games"):
                move_durably(path, output / f"{path.name}.{extension}")
    except OSError as error:
        raise CommandError(f"Cannot write {output}: {error.strerror or error}.") from error


def _require_safe(output: Path, replaced: Sequence[Path], sources: Sequence[Path], is_public: bool) -> None:
    if output.exists() and not output.is_dir():
        raise CommandError(f"Cannot write {output}: it is not a folder.")
    for path in replaced:
        if path.is_dir():
            raise CommandError(f"Cannot write {path}: it is a folder.")
        if path.resolve() in map(Path.resolve, sources):
            raise CommandError(f"A table would replace the export {path}. Choose another --output.")
        for other in (path.with_suffix(f".{name}") for name in FORMATS if is_public):
            if other != path and other.exists():
                raise CommandError(
                    f"{other} would stay beside the public tables, and may not be public. "
                    "Remove it, or choose another --output."
                )


@contextmanager
def _locked(output: Path) -> Iterator[Path]:
    """An empty hidden folder in `output`. What a killed run left there is removed."""
    is_new, scratch = not output.exists(), output / _PARTIAL
    output.mkdir(parents=True, exist_ok=True)
    lock = os.open(output, os.O_RDONLY)
    with ExitStack() as held:
        held.callback(os.close, lock)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another dataset is being written to {output}.") from None
        try:
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(mode=0o700)
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            if is_new:
                with suppress(OSError):  # It has the tables.
                    output.rmdir()
