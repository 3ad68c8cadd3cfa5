"""One supervised process: starting it, noticing its death, stopping it."""

import ctypes
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from parlour_cli.errors import CommandError
from parlour_cli.local.account import Account

POLL_SECONDS = 0.05
# As long as compose allows, so that a process has one deadline to meet wherever it runs.
STOP_SECONDS = 10.0
MAX_LOG_BYTES = 20 * 2**20

_PR_SET_PDEATHSIG = 1


class Child:
    stop_signal = signal.SIGTERM

    def __init__(
        self, name: str, command: Sequence[str], env: Mapping[str, str], log: Path, url: str | None = None
    ) -> None:
        self.name = name
        self.url = url
        port = env.get("PARLOUR_METRICS_PORT")
        self.metrics_url = f"http://127.0.0.1:{port}/metrics" if port else None
        self._command = command
        self._env = env
        self._log = log
        self._log_start = 0
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        """None unless the process is alive."""
        return self._process.pid if self._process and self._process.poll() is None else None

    @property
    def exit_description(self) -> str:
        """How the process last ended, and where to read more."""
        code = self._process.returncode if self._process else None
        how = f"was killed by signal {-code}" if code and code < 0 else f"exited with status {code}"
        return f"{self.name} {how} (log: {self._log})"

    def start(self) -> None:
        """Starts the process.

        Call from the main thread: Linux stops the child when the thread that started it ends.
        """
        self._spawn(self._command, Account())

    def is_ready(self) -> bool:
        return self.pid is not None

    def require_alive(self) -> None:
        if self.pid is None:
            raise CommandError(f"{self.exit_description}:\n{self.log_tail()}")

    def wait_ready(self) -> None:
        """Waits for as long as the process lives, since recovering a large store has no upper bound."""
        while not self.is_ready():
            self.require_alive()
            time.sleep(POLL_SECONDS / 2)

    def log_tail(self) -> str:
        """The last lines that the process has logged since it was started."""
        with self._log.open("rb") as log:
            log.seek(max(self._log_start, self._log.stat().st_size - 8192))
            return "\n".join(log.read().decode(errors="replace").splitlines()[-15:])

    def rotate_log(self) -> None:
        """Bound the log to this file and one before it. A line written during the copy can be lost."""
        with suppress(OSError):
            if self._log.stat().st_size > MAX_LOG_BYTES:
                shutil.copyfile(self._log, self._log.with_suffix(".old"))
                self._log.write_bytes(b"")

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.send_signal(self.stop_signal)
            self._process.send_signal(signal.SIGCONT)

    def finish_by(self, deadline: float) -> None:
        if self._process:
            try:
                self._process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _spawn(self, command: Sequence[str], account: Account, descriptors: Sequence[int] = ()) -> None:
        self._log.parent.mkdir(mode=0o700, exist_ok=True)
        with self._log.open("ab") as log:
            self._log_start = log.tell()
            self._process = subprocess.Popen(
                command,
                env=self._env,
                cwd="/" if account.ids else None,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=descriptors,
                # Ctrl-C must reach only the supervisor, which stops its children in order.
                start_new_session=True,
                preexec_fn=_on_parent_death(self.stop_signal),
                **account.identity,
            )


def stop_together(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.finish_by(deadline)


def _on_parent_death(stop: signal.Signals) -> Callable[[], object] | None:
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(stop))
