import json
import subprocess
import sys

from benchmarks.chaos.evidence import Acknowledged, Evidence
from benchmarks.chaos.plan import FaultKind
from benchmarks.chaos.verdicts import judge
from tests.harness import ROOT


def test_one_fault_of_each_kind_breaks_no_guarantee():
    # With a long clock, a busy machine cannot cost a player their turn.
    command = [
        sys.executable,
        "-m",
        "benchmarks.chaos",
        f"--faults={len(FaultKind)}",
        "--turn-seconds=60",
        "--limit=150",
    ]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert ran.returncode == 0, ran.stdout + ran.stderr
    rows = [" ".join(row.split()) + " " for row in ran.stdout.splitlines()]
    for kind in FaultKind:
        assert any(row.startswith(f"{kind} 1 ") for row in rows), ran.stdout
    assert ran.stdout.count("holds") == len(judge(Evidence()))


def line(version, key, type="ChatSaid"):
    fields = {"position": version * 10, "service": "jackaroo", "stream": "ROOM", "version": version}
    fields |= {"type": type, "schema": 1, "at": "2026-01-01T00:00:00.000Z", "actor": None, "last": True}
    return json.dumps(fields | {"commandId": f"{key}.print", "data": {}}).encode()


SOUND = [line(1, "a"), line(2, "b")]


def evidence(lines=SOUND, **changes):
    sound = {
        "acknowledged": [Acknowledged("jackaroo", "ROOM", "a", 1)],
        "sockets": [("ROOM", [1, 2])],
        "converged": [("Ada", True)],
        "log": {"jackaroo": lines},
        "jetstream": {"jackaroo": lines},
        "games": 1,
    }
    return Evidence(**sound | changes)
