"""The command line and the environment of each service replica and each gateway."""

import sys
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from parlour_cli.local import orphans
from parlour_cli.local.child import Child
from parlour_cli.local.database_logins import DatabaseLogins
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.ports import PublicPort, free_port, http_url
from parlour_cli.local.records import Secrets
from parlour_cli.local.servers import Servers
from parlour_protocol.subjects import PLAYERS

_FOR_GATEWAYS = ("PARLOUR_OLD_SECRETS",)
_FOR_GAMES = ("PARLOUR_WEBHOOK_URL", "PARLOUR_WEBHOOK_SECRET")
# Never inherited: a process gets those of these that it needs, and no others.
_WITHHELD = {
    *_FOR_GATEWAYS,
    *_FOR_GAMES,
    "PARLOUR_DATABASE_URL",
    "PARLOUR_NATS_URL",
    "PARLOUR_SECRET",
    "PARLOUR_ANALYST_TOKEN",
    "PARLOUR_ADMIN_TOKEN",
    "PARLOUR_BACKEND_TOKEN",
    "PARLOUR_TOKEN",
    "PARLOUR_HOST",
    "PARLOUR_PORT",
    "PARLOUR_SHARE_PORT",
    "PARLOUR_OWN_PORT",
    "PARLOUR_METRICS_HOST",
    "PARLOUR_METRICS_PORT",
}


class Replicas:
    def __init__(
        self, folder: DataFolder, servers: Servers, logins: DatabaseLogins, env: Mapping[str, str]
    ) -> None:
        self._folder = folder
        self._servers = servers
        self._logins = logins
        self._env = env
        self._inherited = {
            name: value
            for name, value in env.items()
            if name not in _WITHHELD and not fnmatchcase(name, "PARLOUR_*_DATABASE_PASSWORD")
        }

    def of_service(self, name: str, count: int) -> list[Child]:
        settings = {"PARLOUR_DATABASE_URL": self._logins.service_url(name)}
        if name != PLAYERS:
            settings |= self._given(_FOR_GAMES)
        return [self._child(name, index, settings) for index in range(count)]

    def of_gateway(self, count: int, public: PublicPort, secrets: Secrets) -> list[Child]:
        settings = self._given(_FOR_GATEWAYS) | {
            "PARLOUR_SECRET": secrets.signing_secret,
            "PARLOUR_ANALYST_TOKEN": secrets.analyst_token,
            "PARLOUR_ADMIN_TOKEN": secrets.admin_token,
            "PARLOUR_BACKEND_TOKEN": secrets.backend_token,
            "PARLOUR_HOST": public.host,
            "PARLOUR_PORT": str(public.number),
        }
        if count == 1:
            return [self._child("gateway", 0, settings, http_url(public.host, public.number))]
        gateways = []
        for index in range(count):
            own = free_port(public.host)
            sharing = {"PARLOUR_SHARE_PORT": "true", "PARLOUR_OWN_PORT": str(own)}
            gateways.append(self._child("gateway", index, settings | sharing, http_url(public.host, own)))
        return gateways

    def _given(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self._env[name] for name in names if name in self._env}

    def _child(self, name: str, index: int, settings: dict[str, str], url: str | None = None) -> Child:
        # -P keeps the working directory, and whatever modules lie in it, off the import path.
        python = [sys.executable, "-P", orphans.python_mark(self._folder.tag)]
        env = self._inherited | {"PARLOUR_NATS_URL": self._servers.nats_url} | settings
        env["PARLOUR_METRICS_PORT"] = str(free_port())
        log = self._folder.logs / f"{name}-{index + 1}.log"
        return Child(name, [*python, "-m", "parlour_cli", "serve", name], env, log, url)
