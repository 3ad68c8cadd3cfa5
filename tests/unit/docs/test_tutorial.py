"""Follows the tutorial as a reader would. tests/e2e/plugins runs the commands that need a server."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.harness import ROOT
from tests.harness.stack import environment
from tests.harness.tutorial import EXAMPLE, steps

# Nothing may be installed in the environment that runs these tests, and no server is started.
NOT_RUN = re.compile(
    r"python3 -m venv |pip install |PARLOUR_.* parlour up$|parlour (events|replay|verify|bench) "
)
NOT_IN_THE_TUTORIAL = {"README.md", "Dockerfile", "compose.yml"}


class Reader:
    def __init__(self, folder):
        self.folder = folder
        self._scratch = folder
        self._session = ""

    def follow(self, block):
        match block.language, block.path:
            case "sh", _:
                for line in block.code.splitlines():
                    self._type(line)
            case "pycon", _:
                # The sessions build on each other, so each is run after those before it.
                self._session += f"{block.code}\n"
                self._run("doctest", self._scratch_file("session.txt", self._session))
            case "diff", path:
                self._patch(self.folder / path, block.code)
            case "python", "":
                self._run("pytest", self._scratch_file("test_aside.py", block.code))
            case "python" | "js", path:
                (self.folder / path).parent.mkdir(exist_ok=True)
                (self.folder / path).write_text(block.code, encoding="utf-8")
            case language, _:
                assert language == "text"

    def _type(self, line):
        if NOT_RUN.match(line):
            return
        match [word.replace("/path/to/parlour", str(ROOT)) for word in shlex.split(line)]:
            case ["cd", folder]:
                self.folder /= folder
            case ["cp", source, folder]:
                shutil.copy(source, self.folder / folder)
            case ["parlour", "new", name]:
                self._run("parlour_cli", "new", name)
            case ["pytest", *arguments]:
                self._run("pytest", *arguments)
            case _:
                pytest.fail(f"This test does not know the command: {line}")

    def _patch(self, file, diff):
        text = file.read_text(encoding="utf-8")
        for hunk in diff.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
            assert text.count(old) == 1, f"{file.name} must have this once:\n{old}"
            text = text.replace(old, new)
        file.write_text(text, encoding="utf-8")

    def _scratch_file(self, name, text):
        (self._scratch / name).write_text(text, encoding="utf-8")
        return self._scratch / name

    def _run(self, *arguments):
        env = environment({"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def sources(package):
    """A package's files, without what running or installing it leaves behind."""
    found = [*package.glob("*.*"), *package.glob("liars_dice/**/*.*"), *package.glob("tests/*.py")]
    return {
        str(file.relative_to(package)): file.read_text(encoding="utf-8")
        for file in found
        if file.is_file() and file.suffix not in (".pyc", ".ndjson") and file.name not in NOT_IN_THE_TUTORIAL
    }


def test_every_step_works_and_the_result_is_the_example(tmp_path):
    reader = Reader(tmp_path)

    for heading, blocks in steps().items():
        print(heading)  # A failure's captured output then ends with its step.
        for block in blocks:
            reader.follow(block)

    assert sources(reader.folder) == sources(EXAMPLE)
