"""Fetches a server's programs into a cache folder, with no need for root."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

T = TypeVar("T")

Source = Callable[[Path, Path], None]
"""Fills a prefix (so that the programs are in its `bin`), given that and a scratch folder."""

CHANNEL = "conda-forge"
# An index is small, so a silent network shows there first.
INDEX_SECONDS = 45
DOWNLOAD_SECONDS = 600
_APT = ("apt-get", "-o", "Acquire::http::Timeout=15", "-o", "Acquire::Retries=0")


class FetchError(Exception):
    pass


def fetch_once(prefix: Path, sources: Sequence[Source], works: Callable[[], bool]) -> None:
    """Fill `prefix` from the first source that gives working programs, unless an earlier call has."""
    # Conda packages have their prefix written into them, so a finished one cannot be renamed into place.
    finished = prefix / ".finished"
    if finished.exists() and works():
        return
    # The programs may be run by another user than the one who fetches them.
    umask = os.umask(0o022)
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with prefix.with_name(f"{prefix.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (finished.exists() and works()):
                _fetch(prefix, sources, works)
                finished.touch()
    except OSError as error:
        raise FetchError(f"  {error}") from error
    finally:
        os.umask(umask)


def _fetch(prefix: Path, sources: Sequence[Source], works: Callable[[], bool]) -> None:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    console.print(f"Fetching {prefix.name} into {prefix.parent} (needed only once)")
    failures = []
    for source in sources:
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
                source(prefix, Path(scratch))
        except FetchError as error:
            failures.append(f"  {error}")
            continue
        if works():
            return
        failures.append(f"  The programs fetched into {prefix} do not run here, or are too old.")
    shutil.rmtree(prefix, ignore_errors=True)
    raise FetchError("\n".join(failures))


def from_conda_forge(spec: str, prefix: Path, scratch: Path) -> None:
    import rattler

    async def install() -> None:
        with _waiting("Reading conda-forge's index"):
            solving = rattler.solve(
                [CHANNEL],
                [spec],
                gateway=rattler.Gateway(cache_dir=scratch / "index"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            records = await _within(INDEX_SECONDS, solving)
        installing = rattler.install(records, prefix, cache_dir=scratch / "packages", show_progress=True)
        await _within(DOWNLOAD_SECONDS, installing)

    try:
        asyncio.run(install())
    except Exception as error:  # Rattler's exceptions have no common base.
        raise FetchError(f"conda-forge: {str(error).strip()}") from error


async def _within(seconds: float, work: Awaitable[T]) -> T:
    try:
        return await asyncio.wait_for(work, seconds)
    except TimeoutError:
        raise FetchError(f"gave up after {seconds:g} s. Check the network, and any proxy.") from None


def from_apt(package: str, prefix: Path, scratch: Path) -> None:
    """Unpack, without installing it, a Debian package that holds one program of the same name."""
    with _waiting(f"Downloading {package} with apt"):
        try:
            _run(scratch, *_APT, "download", package)
        except FetchError:
            # The machine's package lists are absent or old, and only root may update those.
            (scratch / "lists/partial").mkdir(parents=True)
            private = ("-o", f"Dir::State::Lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch}")
            _run(scratch, *_APT, *private, "update")
            _run(scratch, *_APT, *private, "download", package)
        for archive in scratch.glob("*.deb"):
            _run(scratch, "dpkg-deb", "-x", archive.name, "unpacked")
    (prefix / "bin").mkdir(parents=True)
    for program in scratch.glob(f"unpacked/usr/*bin/{package}"):
        program.rename(prefix / "bin" / package)


def _run(folder: Path, *command: str) -> None:
    try:
        subprocess.run(
            command, cwd=folder, capture_output=True, text=True, check=True, timeout=DOWNLOAD_SECONDS
        )
    except subprocess.CalledProcessError as error:
        last_line = error.stderr.strip().rpartition("\n")[2]
        raise FetchError(f"{command[0]}: {last_line}") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise FetchError(f"{command[0]}: {error}") from error


def _waiting(description: str) -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    progress.add_task(description, total=None)
    return progress
