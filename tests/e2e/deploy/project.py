"""A copy of the compose project with secrets of its own, and the programs that read it."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.harness import BUILT_IN, ROOT

# The example of a game that an operator adds, and the line of .env that adds it.
EXAMPLE = "examples/liars-dice"
ADDED = "liars_dice"
WITH_ADDED = {"COMPOSE_FILE": f"docker-compose.yml:{EXAMPLE}/compose.yml"}
KINDS = (*BUILT_IN, ADDED)
SERVICES = (*KINDS, "players")
# The secrets that a .env of format 1 lacks.
OPTIONAL = {"NATS_PLAYERS_PASSWORD", "PARLOUR_PLAYERS_DATABASE_PASSWORD", "PARLOUR_BACKEND_TOKEN"}


def tool(name):
    if found := shutil.which(name, path=ROOT / ".venv/tools" / name / "bin") or shutil.which(name):
        return found
    complain = pytest.fail if os.environ.get("CI") else pytest.skip
    return complain(f"THE DEPLOYMENT IS NOT TESTED: {name} is missing. Run deploy/get-tools.")


class Project:
    def __init__(self, path, **variables):
        self.path = path
        self.env_file = path / ".env"
        self._settings = variables
        self._env = {"PATH": os.defpath, "HOME": str(path)}
        shutil.copy(ROOT / "docker-compose.yml", path)
        shutil.copytree(ROOT / "deploy", path / "deploy")
        (path / EXAMPLE).mkdir(parents=True)
        shutil.copy(ROOT / EXAMPLE / "compose.yml", path / EXAMPLE)
        self.env_file.write_text("\n".join(f"{name}={value}" for name, value in variables.items()))
        self.write_env()

    @property
    def variables(self):
        return dict(line.split("=", 1) for line in self.env_file.read_text().split())

    @property
    def secrets(self):
        return {name: value for name, value in self.variables.items() if name not in self._settings}

    def write_env(self):
        subprocess.run([self.path / "deploy/write-env"], env=self._env, check=True, capture_output=True)

    def config(self, *profiles):
        options = [f"--profile={profile}" for profile in profiles]
        command = [tool("docker-compose"), *options, "config", "--format=json"]
        return subprocess.run(command, cwd=self.path, env=self._env, capture_output=True, text=True)

    def model(self, *profiles):
        done = self.config(*profiles)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    def services(self, *profiles):
        return self.model(*profiles)["services"]

    def built_in(self, service):
        """The base image of a server's container, and the path in it of each file from `deploy`."""
        if "target" not in service.get("build", ()):
            return service.get("image"), {}
        stages = (self.path / "deploy/Dockerfile").read_text().split("FROM ")
        [stage] = (each for each in stages if f" AS {service['build']['target']}\n" in each)
        copied = re.findall(r"^COPY \S+ (\S+) (\S+)$", stage, re.MULTILINE)
        return stage.split()[0], {target: self.path / "deploy" / source for source, target in copied}
