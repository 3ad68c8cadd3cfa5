"""Installs a commit from git history into an environment of its own, under `.venv/releases`."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

_ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Installed:
    commit: str
    source: Path
    python: Path

    @property
    def parlour(self) -> tuple[str]:
        return (str(self.python.with_name("parlour")),)


def install(revision: str) -> Installed:
    """Needs the commit in this clone's history and, the first time, a package index."""
    command = ["git", "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}"]
    found = subprocess.run(command, cwd=_ROOT, capture_output=True, text=True)
    if found.returncode:
        raise SystemExit(f"This clone has no commit {revision}. If it is shallow, run: git fetch --unshallow")
    commit = found.stdout.strip()
    folder = _ROOT / ".venv/releases" / commit
    installed = Installed(commit, folder / "source", folder / "venv/bin/python")
    if not (folder / "installed").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run(["git", "archive", "-o", folder / "source.tar", commit], cwd=_ROOT, check=True)
        installed.source.mkdir()
        subprocess.run(["tar", "-xf", folder / "source.tar", "-C", installed.source], check=True)
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        pip = [str(installed.python), "-m", "pip", "install", "--quiet", f"{installed.source}[parquet]"]
        subprocess.run(pip, check=True)
        (folder / "installed").touch()
    return installed
