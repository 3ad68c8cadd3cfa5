"""`parlour up`, from claiming the data folder to stopping the last process."""

import os
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing

from parlour_cli import schemas
from parlour_cli.errors import CommandError
from parlour_cli.local import orphans, readiness
from parlour_cli.local.child import POLL_SECONDS, Child, stop_together
from parlour_cli.local.database_logins import DatabaseLogins
from parlour_cli.local.folder import DataFolder
from parlour_cli.local.ports import PublicPort, http_url
from parlour_cli.local.records import ProcessStatus, Running, Secrets, Status
from parlour_cli.local.replicas import Replicas
from parlour_cli.local.servers import running_servers
from parlour_cli.local.stopping import StopSignals
from parlour_cli.local.supervisor import supervise
from parlour_engine import plugins
from parlour_process import log_stream
from parlour_protocol.subjects import PLAYERS

# Python processes start slowly when dozens share a small machine, so the wait grows with their number.
READY_SECONDS = 45.0
READY_SECONDS_EACH = 3.0
SILENT_WAIT_SECONDS = 10.0


def launch(folder: DataFolder, host: str, port: int, counts: Mapping[str, int]) -> None:
    """Run the stack until a stop signal. `counts` has the replicas of each service and of the gateway."""
    # A terminal that has gone away, or is not read, is no reason to stop supervising.
    log_stream.replace_stderr()
    stop = StopSignals()
    try:
        with ExitStack() as stack:
            _run(stack, stop, folder, host, port, counts)
    except KeyboardInterrupt:
        _say("Stopped.")
    except OSError as error:
        raise CommandError(f"Cannot run on {folder.path}: {error}") from error


def _run(
    stack: ExitStack, stop: StopSignals, folder: DataFolder, host: str, port: int, counts: Mapping[str, int]
) -> None:
    """Start the parts in order; `stack` stops them in reverse."""
    service_counts = {name: count for name, count in counts.items() if name != "gateway"}
    kinds = [name for name in service_counts if name != PLAYERS]
    stack.enter_context(folder.claimed())
    orphans.kill(folder.tag)
    public = stack.enter_context(closing(PublicPort(host, port)))
    _say(f"Starting, with data and logs in {folder.path}")
    secrets = _overridden(folder.secrets(), os.environ)
    servers = stack.enter_context(running_servers(folder, os.environ, sum(service_counts.values())))
    for name in service_counts:
        schemas.upgrade(servers.database_url, name)
    logins = DatabaseLogins.chosen(servers.database_url, secrets, os.environ, [*service_counts])
    for warning in schemas.grant(servers.database_url, logins.passwords, [*service_counts]):
        _say(f"Warning: {warning}")

    # Named, so that a gateway that restarts does not wait for a game that has been installed meanwhile.
    replicas = Replicas(folder, servers, logins, {**os.environ, plugins.VARIABLE: ",".join(kinds)})
    services = [child for name, count in service_counts.items() for child in replicas.of_service(name, count)]
    gateways = replicas.of_gateway(counts["gateway"], public, secrets)
    public.hand_over(shared=len(gateways) > 1)
    for tier in (services, gateways):
        stack.callback(stop_together, tier)
        for child in tier:
            child.start()
    children = [*servers.children, *services, *gateways]
    stop.interrupts = False
    _wait_ready(children, service_counts, stop)

    url = http_url(host, public.number)

    def publish() -> None:
        alive = [
            ProcessStatus(name=each.name, pid=pid, url=each.url, metrics_url=each.metrics_url)
            for each in children
            if (pid := each.pid)
        ]
        status = Status(
            url=url,
            nats_url=servers.nats_url,
            database_url=servers.database_url,
            analyst_database_url=logins.analyst_url,
            processes=tuple(alive),
        )
        tokens = secrets.model_dump(include={"analyst_token", "admin_token", "backend_token"})
        folder.publish(Running(pid=os.getpid(), status=status, **tokens))

    publish()
    print(f"Parlour is ready at {url} (Ctrl-C stops it)", flush=True)
    supervise(children, stop, publish, _say)


def _overridden(stored: Secrets, env: Mapping[str, str]) -> Secrets:
    variables = {
        "signing_secret": "PARLOUR_SECRET",
        "analyst_token": "PARLOUR_ANALYST_TOKEN",
        "admin_token": "PARLOUR_ADMIN_TOKEN",
        "backend_token": "PARLOUR_BACKEND_TOKEN",
    }
    return stored.model_copy(update={field: env[name] for field, name in variables.items() if env.get(name)})


def _wait_ready(children: Sequence[Child], service_counts: Mapping[str, int], stop: StopSignals) -> None:
    urls = [child.url for child in children if child.url]
    began = time.monotonic()
    told = False
    while awaited := readiness.awaited(urls, service_counts):
        stop.check()
        for child in children:
            child.require_alive()
        waited = time.monotonic() - began
        if waited > READY_SECONDS + READY_SECONDS_EACH * len(children):
            silent = next((child for child in children if child.name in awaited), children[-1])
            raise CommandError(
                f"No answer from {', '.join(awaited)} after {waited:.0f} s. "
                f"The {silent.name} log ends:\n{silent.log_tail()}"
            )
        if waited > SILENT_WAIT_SECONDS and not told:
            told = True
            _say(f"Still waiting for {', '.join(awaited)}")
        time.sleep(POLL_SECONDS)


def _say(message: str) -> None:
    print(message, file=sys.stderr)
