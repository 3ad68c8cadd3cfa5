"""The compose file's containers as local processes. Only hosts, ports and paths are rewritten.

The project has the example game added, as an operator would add it.
"""

import os
import re
import socket
import subprocess
import sys
import tomllib
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import yaml

from parlour_cli.local.child import stop_together
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.ports import LOOPBACK, free_port
from parlour_cli.local.postgres import Postgres
from parlour_cli.local.programs import nats_program
from tests.e2e.deploy.names import name_server
from tests.e2e.deploy.project import EXAMPLE, SERVICES, WITH_ADDED, Project, tool
from tests.harness import ROOT
from tests.harness.plugins import installed
from tests.harness.servers import query
from tests.harness.stack import PARLOUR
from tests.harness.waiting import until_sync

STOP_GRACE_SECONDS = 10
_PORTS = ("80", "4222", "5432", "8080", "8081", "8222", "9090", "9100")


class Container:
    """One replica. As a container does, it has an address to itself."""

    def __init__(self, name, address, command, env, check, log):
        self.name, self.address, self.log = name, address, log
        self._command, self._env, self._check = command, env, check
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(STOP_GRACE_SECONDS)
        finally:
            self.process.kill()
            self.process.wait()

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        _, program, *arguments = self._check
        with suppress(OSError):
            if program == "python":
                # Starting Python over and over would slow down the process that it waits for.
                [port] = re.findall(r":(\d+)/", arguments[-1])
                socket.create_connection((self.address, port), timeout=5).close()
                return not subprocess.run(
                    [sys.executable, *arguments], env=self._env, capture_output=True
                ).returncode
            with urlopen(arguments[-1], timeout=5):
                return True
        return False


class Rehearsal:
    def __init__(self, path, settings, cleanup):
        self._cleanup = cleanup
        self.project = Project(path, **WITH_ADDED)
        (path / "settings.env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        model = self.project.model("monitoring")
        self.services, self._configs = model["services"], model["configs"]
        self.secrets = self.project.secrets
        self._image_env = {str(path / EXAMPLE): _example_installed(path / "site")}
        self.containers = []
        self.ports = {}
        while len(set(self.ports.values())) < len(_PORTS):
            self.ports = {port: str(free_port()) for port in _PORTS}
        self.url = f"http://{LOOPBACK}:{self.ports['80']}"

    def replicas(self, name):
        return [each for each in self.containers if each.name == name]

    def local(self, text, address=LOOPBACK):
        text = re.sub(r"@(postgres|nats):", f"@{LOOPBACK}:", text)
        text = text.replace(self.services["caddy"]["networks"]["edge"]["ipv4_address"], LOOPBACK)
        text = re.sub(rf"\b({'|'.join(_PORTS)})\b", lambda port: self.ports[port[0]], text)
        return text.replace("0.0.0.0", address)

    def up(self, gateways):
        self._start_nats()
        addresses = (f"127.0.0.{number}" for number in range(10, 255))
        until_sync(self.replicas("nats")[0].is_healthy)
        for _ in range(gateways):
            self._run("gateway", PARLOUR, next(addresses))
        self._start_postgres()
        migrate = self._run("migrate", PARLOUR)
        assert migrate.process.wait(60) == 0, migrate.log.read_text()
        self.containers.remove(migrate)
        for name in SERVICES:
            self._run(name, PARLOUR, next(addresses))
        self.start_caddy()
        self._start_prometheus()
        for container in self.containers:
            until_sync(container.is_healthy, timeout=60)

    def _start_postgres(self):
        """The launcher does what the image's entry point would: it makes the cluster and its owner."""
        service = self.services["postgres"]
        folder = DataFolder.at(self.project.path / "postgres")
        self._cleanup.enter_context(folder.claimed())
        postgres = Postgres(folder, int(self.ports["5432"]), service["environment"]["POSTGRES_PASSWORD"], 0)
        postgres._command = [*postgres._command, *service["command"][1:]]
        self._cleanup.callback(stop_together, [postgres])
        postgres.start()
        postgres.wait_ready()
        query(postgres.client_url, (self.project.path / "deploy/postgres.sql").read_text())

    def _start_nats(self):
        self._edit("nats.conf", '"/data"', f'"{self.project.path / "jetstream"}"')
        self._run("nats", ["sh"], PATH=f"{nats_program().parent}{os.pathsep}{os.defpath}")

    def start_caddy(self):
        port = self._cleanup.enter_context(name_server(lambda name: [c.address for c in self.replicas(name)]))
        self._edit("Caddyfile", "admin off", f"admin off\ndefault_bind {LOOPBACK}")
        self._edit("Caddyfile", "versions ipv4", f"versions ipv4\nresolvers {LOOPBACK}:{port}")
        self._run("caddy", [tool("caddy")])

    def _start_prometheus(self):
        """It can be given no name server, so the names are looked up here.

        The added games' files are read here too, since a Prometheus older than 2.43 cannot include them.
        """
        file = self.project.path / "deploy/prometheus/prometheus.yml"
        config = yaml.safe_load(file.read_text())
        config["global"] = dict.fromkeys(config["global"], "500ms")
        patterns = config.pop("scrape_config_files")
        for added in self.services["prometheus"]["configs"]:
            if any(Path(added["target"]).match(pattern) for pattern in patterns):
                content = self._configs[added["source"]]["content"]
                config["scrape_configs"] += yaml.safe_load(content)["scrape_configs"]
        for job in config["scrape_configs"]:
            [lookup] = job.pop("dns_sd_configs")
            found = [each for name in lookup["names"] for each in self.replicas(name)]
            port = self.local(str(lookup["port"]))
            job["static_configs"] = [{"targets": [f"{each.address}:{port}" for each in found]}]
        file.write_text(yaml.safe_dump(config))
        self._run("prometheus", [tool("prometheus")])

    def _edit(self, name, old, new):
        file = self.project.path / "deploy" / name
        text = self.local(file.read_text())
        assert old in text
        file.write_text(text.replace(old, new))

    def _run(self, name, program, address=LOOPBACK, **variables):
        service, home = self.services[name], self.project.path
        mounts = {volume["target"]: str(home / volume["source"]) for volume in service.get("volumes", ())}
        mounts |= self.project.built_in(service)[1]

        def mounted(word):
            option, equals, path = word.rpartition("=")
            for target, source in mounts.items():
                if Path(path).is_relative_to(target):
                    return f"{option}{equals}{source}{path.removeprefix(target)}"
            return self.local(word, address)

        words = [mounted(word) for word in service["command"]]
        if words[0] == Path(program[0]).name:
            del words[0]
        given = service.get("environment", {})
        env = {key: self.local(value, address) for key, value in given.items() if value is not None}
        env |= {"PATH": os.defpath, "HOME": str(home)} | variables
        # As Docker gives a container its user's proxy. Nothing answers there.
        env |= dict.fromkeys(("http_proxy", "HTTP_PROXY"), f"http://{LOOPBACK}:{free_port()}")
        if "build" in service:
            env |= self._image_env.get(service["build"]["context"], {})
        check = service.get("healthcheck", {}).get("test", ())
        check = [self.local(word).replace(LOOPBACK, address) for word in check]
        container = Container(name, address, [*program, *words], env, check, home / f"{name}-{address}.log")
        self.containers.append(container)
        self._cleanup.callback(container.stop)
        return container


def _example_installed(folder):
    """Stands in for the example's image: the environment in which its package is installed."""
    package = tomllib.loads((ROOT / EXAMPLE / "pyproject.toml").read_text())["project"]
    env = installed(folder, **package["entry-points"]["parlour.games"])
    return {"PYTHONPATH": f"{env['PYTHONPATH']}{os.pathsep}{ROOT / EXAMPLE}"}


@contextmanager
def rehearsed(path, gateways, settings):
    with ExitStack() as cleanup:
        rehearsal = Rehearsal(path, settings, cleanup)
        rehearsal.up(gateways)
        yield rehearsal
