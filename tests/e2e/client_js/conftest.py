"""The JavaScript client as its users get it: packed, and installed in an empty folder."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.harness import ROOT


@pytest.fixture(scope="package")
def project(tmp_path_factory):
    """A folder with the package installed, and the programs of `project/`."""
    if not (shutil.which("node") and shutil.which("npm") and (ROOT / "node_modules/.bin/tsc").exists()):
        reason = "THE JAVASCRIPT CLIENT'S TESTS DID NOT RUN: install Node.js, and run `npm install`"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("project")

    def npm(*arguments):
        return subprocess.check_output(["npm", *arguments], cwd=folder, text=True)

    (folder / "package.json").write_text(json.dumps({"type": "module"}))
    packed = npm("pack", "--silent", ROOT / "libs/client-js").strip()
    npm("install", "--prefer-offline", "--no-audit", "--no-fund", f"./{packed}")
    shutil.copytree(Path(__file__).with_name("project"), folder, dirs_exist_ok=True)
    return folder
