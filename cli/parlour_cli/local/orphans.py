"""Finds orphans: the processes of a data folder that have outlived their supervisor.

Each carries the folder's tag on its command line. A recorded pid would be no proof: it may since
have been given to an unrelated process, or belong to a zombie that nothing reaps.
"""

import time
from contextlib import suppress

import psutil

from parlour_cli.errors import CommandError
from parlour_cli.local.child import POLL_SECONDS, STOP_SECONDS


def postgres_mark(tag: str) -> str:
    return f"--cluster_name={tag}"


def nats_mark(tag: str) -> str:
    return f"--name={tag}"


def python_mark(tag: str) -> str:
    return f"-Xfolder={tag}"


def find(tag: str, *, only_postgres: bool = False) -> list[psutil.Process]:
    marks = {postgres_mark(tag)} if only_postgres else {postgres_mark(tag), nats_mark(tag), python_mark(tag)}
    # Postgres's own children replace their command lines with a title that starts with the cluster's name.
    title = f"postgres: {tag}: "
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            command = process.cmdline()
            if marks.intersection(command) or " ".join(command).startswith(title):
                found.append(process)
    return found


def kill(tag: str, *, only_postgres: bool = False) -> None:
    """Kills the folder's processes, and waits until they are gone.

    No acknowledged command depends on a clean stop.
    """
    deadline = time.monotonic() + STOP_SECONDS
    killed: set[psutil.Process] = set()
    # A dying process loses its command line a moment before it lets go of its ports and memory.
    while left := {*find(tag, only_postgres=only_postgres), *filter(is_alive, killed)}:
        if time.monotonic() > deadline:
            pids = ", ".join(str(process.pid) for process in left)
            raise CommandError(f"Processes from an earlier run on this data folder will not end: {pids}.")
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        killed = left
        time.sleep(POLL_SECONDS / 2)


def is_alive(process: psutil.Process) -> bool:
    try:
        # The first thread to die shows as a zombie while the others still hold the process's files.
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.Error:
        return False
