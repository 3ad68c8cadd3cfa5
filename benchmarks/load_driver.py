"""Runs peer/load.js, whose clients play Minesweeper as fast as they are answered, with no subscription."""

import shutil
import subprocess
from pathlib import Path

import msgspec

OWN_PEER = Path(__file__).parent / "peer"
_SPARE_SECONDS = 30


class Round(msgspec.Struct, rename="camel"):
    moves_per_second: float
    p50_ms: float
    p99_ms: float


def prepare(peer: Path) -> None:
    if not shutil.which("node"):
        raise SystemExit("This benchmark needs Node, and `node` is not on the PATH.")
    if missing := [name for name in ("server.js", "load.js") if not (peer / name).is_file()]:
        raise SystemExit(f"{peer} has no {' or '.join(missing)}.")
    if not (peer / "node_modules").is_dir():
        if peer != OWN_PEER:
            raise SystemExit(f"Run `npm install` in {peer} first.")
        subprocess.run(["npm", "install", "--no-package-lock", "--ignore-scripts"], cwd=peer, check=True)


def drive(peer: Path, protocol: str, port: int | None, clients: int, seconds: float) -> Round:
    command = ["node", "load.js", protocol, str(port), str(clients), str(seconds)]
    printed = subprocess.check_output(command, cwd=peer, timeout=seconds + _SPARE_SECONDS)
    return msgspec.json.decode(printed, type=Round)
