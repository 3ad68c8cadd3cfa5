"""Finds working Postgres and NATS programs: installed ones first, then the cache's, then by fetching."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import platformdirs

from parlour_cli.errors import CommandError
from parlour_cli.local import fetching
from parlour_cli.local.account import Account

OLDEST_POSTGRES = 14
FETCHED_POSTGRES = 18
OLDEST_NATS = (2, 9)

# Where packages put these programs without adding them to PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)
NATS_FOLDERS = ("usr/sbin", "usr/local/sbin", "usr/local/bin", "opt/homebrew/bin")


def postgres_programs(account: Account, major: int | None) -> Path:
    """The folder of a `postgres` and an `initdb` that `account` can run, of version `major` if given."""

    def works(postgres: Path) -> bool:
        version = _version(postgres, account)
        if version is None or version != _version(postgres.with_name("initdb"), account):
            return False
        return version[0] == major if major else version[0] >= OLDEST_POSTGRES

    if installed := next(filter(works, _installed("postgres", POSTGRES_FOLDERS)), None):
        return installed.parent
    to_fetch = major or FETCHED_POSTGRES
    sources = [partial(fetching.from_conda_forge, f"postgresql {to_fetch}.*")]
    try:
        return _cached(cache_folder(account) / f"postgresql-{to_fetch}", "postgres", works, sources).parent
    except fetching.FetchError as error:
        need = f"This data folder needs Postgres {major}, which" if major else "Postgres"
        command = _install_command(
            apt=f"postgresql-{major}" if major else "postgresql", brew=f"postgresql@{to_fetch}"
        )
        raise CommandError(
            f"{need} is not installed and could not be fetched.\n{error}\n"
            f"Set PARLOUR_DATABASE_URL, or run: {command}"
        ) from error


def nats_program() -> Path:
    def works(program: Path) -> bool:
        return (_version(program, Account()) or (0, 0)) >= OLDEST_NATS

    if installed := next(filter(works, _installed("nats-server", NATS_FOLDERS)), None):
        return installed
    sources = [
        partial(fetching.from_conda_forge, "nats-server >={}.{}".format(*OLDEST_NATS)),
        partial(fetching.from_apt, "nats-server"),
    ]
    try:
        return _cached(cache_folder(Account()) / "nats-server", "nats-server", works, sources)
    except fetching.FetchError as error:
        raise CommandError(
            f"NATS is not installed and could not be fetched.\n{error}\n"
            f"Set PARLOUR_NATS_URL, or run: {_install_command(apt='nats-server', brew='nats-server')}"
        ) from error


def cache_folder(account: Account) -> Path:
    """The user's cache or, when that is closed to the account that will run the programs, the machine's."""
    own = platformdirs.user_cache_path("parlour").resolve()
    return own if account.can_reach(own) else platformdirs.site_cache_path("parlour")


def _search_path(patterns: Iterable[str]) -> list[Path]:
    usual = [folder for pattern in patterns for folder in sorted(Path("/").glob(pattern), reverse=True)]
    return [*map(Path, os.get_exec_path()), *usual]


def _installed(name: str, patterns: Iterable[str]) -> Iterator[Path]:
    for folder in _search_path(patterns):
        if os.access(folder / name, os.X_OK):
            yield (folder / name).resolve()


def _cached(
    prefix: Path, name: str, works: Callable[[Path], bool], sources: Sequence[fetching.Source]
) -> Path:
    program = prefix / "bin" / name
    fetching.fetch_once(prefix, sources, lambda: works(program))
    return program


def _version(program: Path, account: Account) -> tuple[int, int] | None:
    try:
        answer = subprocess.run(
            [program, "--version"], capture_output=True, check=True, timeout=20, cwd="/", **account.identity
        )
    except (OSError, subprocess.SubprocessError):
        return None
    found = re.search(rb"(\d+)\.(\d+)", answer.stdout)
    return (int(found[1]), int(found[2])) if found else None


def _install_command(*, apt: str, brew: str) -> str:
    if sys.platform == "darwin":
        return f"brew install {brew}"
    return f"{'' if os.geteuid() == 0 else 'sudo '}apt-get install {apt}"
