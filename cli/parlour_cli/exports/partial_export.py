"""An export while it is being written.

It is a folder, FILE.partial, which nothing can take for a whole export. The folder holds the request and
the lines so far, from which any format can be resumed. FILE appears only when the feed has ended.
"""

import fcntl
import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

from msgspec import DecodeError

from parlour_cli.errors import CommandError
from parlour_cli.exports.formats import format_of
from parlour_cli.exports.rows import Writer, read_row
from parlour_cli.local.folder import move_durably

_REREAD_BYTES = 500_000
_FILES = _REQUEST, _LINES, _CONVERTED = "request", "lines", "converted"


class PartialExport:
    """An unfinished export, locked against other writers. `latest` holds its last two lines."""

    def __init__(self, output: Path, held: ExitStack) -> None:
        self.count = 0
        self.latest: deque[bytes] = deque(maxlen=2)
        self._make_writer = format_of(output).writer
        if output.exists() and not output.is_file():
            raise CommandError(f"Cannot write {output}: it is not a regular file.")
        self._output = output.resolve()
        self._folder = self._output.with_name(f"{self._output.name}.partial")
        self._held = held
        self._writer: Writer | None = None
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._lines = held.enter_context(_private(self._folder / _LINES, "a+b"))
        try:
            fcntl.flock(self._lines, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another export is writing {output}.") from None
        held.callback(self._remove_if_empty)
        self._whole = self._lines

    def begin(self, request: bytes, resume: bool) -> None:
        is_kept = resume and self._lines.tell()
        if is_kept and (self._folder / _REQUEST).read_bytes() != request:
            raise CommandError(
                f"{self._folder} was begun with another service or other filters. "
                "Repeat those, or leave out --resume."
            )
        if not is_kept:
            self._lines.truncate(0)
            (self._folder / _REQUEST).write_bytes(request)
        if self._make_writer:
            self._whole = self._held.enter_context(_private(self._folder / _CONVERTED, "wb"))
            self._writer = self._make_writer(self._whole)
            self._held.callback(self._close_writer)
        self._reread()

    def add(self, lines: Sequence[bytes]) -> None:
        self._lines.write(b"\n".join(lines) + b"\n")
        self._convert(lines)

    def finish(self) -> None:
        self._close_writer()
        self._whole.flush()
        os.fsync(self._whole.fileno())
        move_durably(Path(self._whole.name), self._output)
        self._remove()

    def _reread(self) -> None:
        """Rereads the saved lines, and truncates at the first that a kill or a power cut has torn."""
        self._lines.seek(0)
        size = 0
        while written := self._lines.readlines(_REREAD_BYTES):
            sound = list(_until_torn(written))
            self._convert(sound)
            size += sum(map(len, sound)) + len(sound)
            if len(sound) < len(written):
                break
        self._lines.seek(size)
        self._lines.truncate()

    def _convert(self, lines: Sequence[bytes]) -> None:
        if self._writer:
            self._writer.write(lines)
        self.count += len(lines)
        self.latest += lines[-2:]

    def _close_writer(self) -> None:
        if writer := self._writer:
            self._writer = None
            writer.close()

    def _remove_if_empty(self) -> None:
        if self._folder.exists() and not self._lines.tell():
            self._remove()

    def _remove(self) -> None:
        for name in _FILES:
            (self._folder / name).unlink(missing_ok=True)
        self._folder.rmdir()


@contextmanager
def open_export(output: Path, request: bytes, *, resume: bool) -> Iterator[PartialExport]:
    """Starts or resumes an export. The file is moved into place only if the block raises nothing."""
    try:
        with ExitStack() as held:
            pending = PartialExport(output, held)
            pending.begin(request, resume)
            yield pending
            pending.finish()
    except OSError as error:
        raise CommandError(f"Cannot write {output}: {error.strerror or error}.") from error


def _until_torn(written: Sequence[bytes]) -> Iterator[bytes]:
    for line in written:
        try:
            read_row(line)
        except (DecodeError, ValueError):
            return
        if line.endswith(b"\n"):
            yield line[:-1]


def _private(path: Path, mode: Literal["a+b", "wb"]) -> BinaryIO:
    """Opens a file that only its owner can read, since an export holds the secrets of running games."""
    return open(path, mode, opener=partial(os.open, mode=0o600))
