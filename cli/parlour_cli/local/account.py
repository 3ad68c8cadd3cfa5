"""The system account that runs Postgres, which refuses to run as root."""

import os
import pwd
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from parlour_cli.errors import CommandError

_DESCRIPTORS = Path("/proc/self/fd")


class Identity(TypedDict, total=False):
    """The arguments by which `subprocess` changes user."""

    user: int
    group: int
    extra_groups: list[int]


@dataclass(frozen=True)
class FolderAccess:
    """A path to a folder, valid in a child that inherits `descriptors`."""

    path: Path
    descriptors: tuple[int, ...] = ()


@dataclass(frozen=True)
class Account:
    """An unprivileged user to drop to or, with no ids, the current one."""

    ids: tuple[int, int] | None = None

    @property
    def identity(self) -> Identity:
        return Identity(user=self.ids[0], group=self.ids[1], extra_groups=[]) if self.ids else Identity()

    def give(self, path: Path) -> None:
        if self.ids:
            os.chown(path, *self.ids, follow_symlinks=False)

    def can_reach(self, path: Path) -> bool:
        """Whether every existing folder on the way to `path` lets this account through."""
        existing = (folder for folder in (path, *path.parents) if folder.exists())
        return self.ids is None or all(folder.stat().st_mode & stat.S_IXOTH for folder in existing)

    @contextmanager
    def access_to(self, folder: Path) -> Iterator[FolderAccess]:
        """A path by which a child can reach its own folder under inaccessible ones, such as /root.

        A path through an inherited descriptor skips the folders above, so none has to be opened up.
        """
        if self.can_reach(folder.parent):
            yield FolderAccess(folder)
            return
        if not _DESCRIPTORS.is_dir():
            raise CommandError(
                f"Postgres cannot run as root, and no other user can reach {folder.parent}. "
                "Run Parlour as an ordinary user."
            )
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield FolderAccess(_DESCRIPTORS / str(descriptor), (descriptor,))
        finally:
            os.close(descriptor)


def postgres_account(cluster: Path) -> Account:
    if os.geteuid() != 0:
        return Account()
    if cluster.exists() and (owner := cluster.stat()).st_uid != 0:
        return Account((owner.st_uid, owner.st_gid))
    for name in ("postgres", "nobody"):
        try:
            entry = pwd.getpwnam(name)
        except KeyError:
            continue
        return Account((entry.pw_uid, entry.pw_gid))
    raise CommandError("Postgres cannot run as root, and needs a user. Run: useradd --system postgres")
