"""Finding free ports, and holding the public one."""

import random
import socket
import sys
from contextlib import suppress

from parlour_cli.errors import CommandError

LOOPBACK = "127.0.0.1"

# Below the range that kernels use for outgoing connections, one of which could otherwise take a
# server's port in the moment between its death and its restart.
_CANDIDATES = range(10_000, 32_768)

_claims: dict[int, socket.socket] = {}


def free_port(host: str = LOOPBACK, preferred: int | None = None) -> int:
    """A port on which nothing listens, and which no other running Parlour process has picked.

    Apart from `preferred`, it is never one that was returned before.
    """
    fresh = [port for port in random.SystemRandom().sample(_CANDIDATES, 100) if port not in _claims]
    reason = None
    for port in [preferred, *fresh] if preferred else fresh:
        try:
            _claim(port)
            _try_listening(host, port)
        except OSError as error:
            reason = error.strerror
        else:
            return port
    raise CommandError(f"Cannot listen on {host}: {reason}. Choose another --host.")


def http_url(host: str, port: int) -> str:
    """Where a client on this machine reaches a listener."""
    host = {"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class PublicPort:
    """Reserves a port for the gateways by binding it without listening."""

    def __init__(self, host: str, port: int) -> None:
        self.host = host
        self.number = port or free_port(host)
        # Whoever chose the port may hold the claim already.
        with suppress(OSError):
            _claim(self.number)
        try:
            _try_listening(host, self.number)
            self._holder = _bind(host, self.number)
        except OSError as error:
            raise CommandError(
                f"Cannot listen on {host} port {self.number}: {error.strerror}. "
                "Choose another --port or --host."
            ) from error
        self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)

    def hand_over(self, *, shared: bool) -> None:
        # Gateways that share a port would also share it with a second `up`, so it stays reserved. Only Linux
        # is known to route no connections to a bound socket that does not listen.
        if shared and sys.platform == "linux":
            self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
        else:
            self.close()

    def close(self) -> None:
        self._holder.close()


def _claim(port: int) -> None:
    """Hold the UDP port of this number until the process ends, as a lock on the TCP one.

    A server listens only seconds after its port was picked, and not at all while it restarts. Without the
    lock, a second `up` on the machine could pick the same port in that time.
    """
    if port in _claims:
        return
    with socket.socket(type=socket.SOCK_DGRAM) as claim:
        claim.bind((LOOPBACK, port))
        _claims[port] = claim.dup()


def _try_listening(host: str, port: int) -> None:
    with _bind(host, port) as probe:
        probe.listen()


def _bind(host: str, port: int) -> socket.socket:
    bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        # Connections that the last run left in TIME_WAIT do not count as holding the port.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        bound.bind((host, port))
    except OSError:
        bound.close()
        raise
    return bound
