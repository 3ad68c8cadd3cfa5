"""Parlour on the oldest version of each dependency that pyproject.toml allows."""

import json
import re
import subprocess
import sys

import pytest
from typer.main import get_command

from parlour_cli.main import app
from tests.harness import ROOT
from tests.harness.reports import recorded_exports
from tests.harness.stack import Stack, environment

pytestmark = pytest.mark.installs


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("oldest"), (sys.executable, "-m", "uv", "--quiet")
    subprocess.run([*uv, "venv", f"--python={sys.executable}", folder], check=True)
    install = ["pip", "install", f"--python={folder}", "--resolution=lowest-direct", "--compile-bytecode"]
    subprocess.run([*uv, *install, "--editable", f"{ROOT}[parquet,report]"], check=True)
    return folder / "bin/parlour"


def run(*command):
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_command_shows_its_help(oldest):
    for words in ([], *([name] for name in get_command(app).commands)):
        assert "Usage:" in run(oldest, *words, "--help")


def test_games_are_played_exported_and_verified(oldest, tmp_path):
    with Stack(tmp_path / "data", command=[oldest], env={"PARLOUR_RATE_LIMIT": "off"}) as stack:
        played = json.loads(
            run(oldest, "bench", f"--data={stack.data}", "--players=5", "--seconds=1", "--json")
        )
        assert played["total"]["errors"] == {}
        log = tmp_path / "jackaroo.parquet"
        run(oldest, "events", "export", "jackaroo", f"--data={stack.data}", f"--output={log}")
        assert '"level": "error"' not in stack.logs()
    assert re.search(r"[1-9]\d* verified", run(oldest, "verify", f"--file={log}"))


@pytest.mark.parametrize("suffix", ["parquet", "csv"])
def test_the_releases_logs_become_a_dataset_and_a_report(oldest, tmp_path, suffix):
    run(oldest, "dataset", *recorded_exports(tmp_path), f"--output={tmp_path}/tables", f"--format={suffix}")
    assert "of 13 games" in run(oldest, "report", tmp_path / "tables", f"--output={tmp_path}/report.html")
