"""Postgres and NATS: the ones that the environment names, or else the data folder's own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from parlour_cli.local import orphans
from parlour_cli.local.child import Child, stop_together
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.nats import Nats
from parlour_cli.local.ports import free_port
from parlour_cli.local.postgres import Postgres
from parlour_cli.local.records import Ports


@dataclass(frozen=True)
class Servers:
    database_url: str
    nats_url: str
    children: tuple[Child, ...]


@contextmanager
def running_servers(folder: DataFolder, env: Mapping[str, str], replicas: int) -> Iterator[Servers]:
    """Start what `env` gives no URL for, sized for `replicas` service processes. Claim the folder first."""
    secrets = folder.secrets()
    last = folder.last_ports()
    postgres_port, nats_port = free_port(preferred=last.postgres), free_port(preferred=last.nats)
    folder.remember(Ports(postgres=postgres_port, nats=nats_port))
    tag = folder.tag
    children: list[Child] = []
    if not (database_url := env.get("PARLOUR_DATABASE_URL")):
        postgres = Postgres(folder, postgres_port, secrets.postgres_password, replicas)
        database_url = postgres.client_url
        children.append(postgres)
    if not (nats_url := env.get("PARLOUR_NATS_URL")):
        nats = Nats(folder, nats_port, secrets.nats_password)
        nats_url = nats.client_url
        children.append(nats)
    try:
        for child in children:
            child.start()
        for child in children:
            child.wait_ready()
        yield Servers(database_url, nats_url, tuple(children))
    finally:
        stop_together(children)
        orphans.kill(tag)
