"""Running the commands of docs/how-to/backup.md, as they stand there."""

import os
import re
import subprocess
import sys
from pathlib import Path

from parlour_cli.local.account import postgres_account
from parlour_cli.local.programs import postgres_programs
from tests.harness import ROOT
from tests.harness.stack import environment

PAGE = ROOT / "docs/how-to/backup.md"


def follow(heading, stack, folder, **variables):
    """Run a section's commands in `folder`, with the Postgres programs that `stack` runs on."""
    section = PAGE.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    [commands] = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    programs = postgres_programs(postgres_account(stack.data / "postgres"), None)
    path = os.pathsep.join(map(str, [programs, Path(sys.executable).parent, *os.get_exec_path()]))
    env = environment({"PATH": path, "PARLOUR_DATA": str(stack.data), **variables})
    done = subprocess.run(["sh", "-euc", commands], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
