"""Runs peer/load.js, whose clients play Minesweeper as fast as they are answered, with no subscription."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

import msgspec

OWN_PEER = Path(__file__).resolve().parent / "peer"
_SPARE_SECONDS = 30


class Round(msgspec.Struct, rename="camel"):
    moves_per_second: float
    p50_ms: float
    p99_ms: float


def prepare(peer: Path, scripts: Sequence[str] = ()) -> None:
    """Checks that the folder has load.js and the scripts, and installs our own folder's packages."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("This benchmark needs Node, with `node` and `npm` on the PATH.")
    if missing := [name for name in sorted({"load.js", *scripts}) if not (peer / name).is_file()]:
        raise SystemExit(f"{peer} has no {' or '.join(missing)}.")
    if peer != OWN_PEER:
        if not (peer / "node_modules").is_dir():
            raise SystemExit(f"Run `npm install` in {peer} first.")
    # `npm ls` fails if a package is missing, or is not at the version that package.json names.
    elif subprocess.run(["npm", "ls"], cwd=peer, capture_output=True).returncode:
        subprocess.run(["npm", "install", "--no-package-lock", "--ignore-scripts"], cwd=peer, check=True)


def drive(peer: Path, protocol: str, port: int | None, clients: int, seconds: float) -> Round:
    command = ["node", "load.js", protocol, str(port), str(clients), str(seconds)]
    printed = subprocess.check_output(command, cwd=peer, timeout=seconds + _SPARE_SECONDS)
    return msgspec.json.decode(printed, type=Round)
