"""Rate limits. Each gateway counts for itself."""

import math
import time
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

from cachetools import TTLCache

from parlour_gateway.settings import GatewaySettings
from parlour_process.metrics import DROPPED
from parlour_protocol.errors import Code, Refusal

_MOST_WINDOWS = 200_000


@dataclass(slots=True)
class _Window:
    ends: float
    used: int = 0


class RateLimit:
    """A fixed-window limit. A window opens with a caller's first request."""

    def __init__(self, requests: int, who: str, settings: GatewaySettings) -> None:
        self._requests = requests
        self._seconds = settings.rate_window_seconds
        self._is_on = settings.rate_limit == "on"
        self._message = f"Too many requests: {who} may make {requests} in {self._seconds:g} seconds."
        self._windows: TTLCache[Hashable, _Window] = TTLCache(_MOST_WINDOWS, self._seconds)

    def count(self, caller: Hashable) -> None:
        if not self._is_on:
            return
        window = self._windows.get(caller)
        if window is None:
            window = self._windows[caller] = _Window(time.monotonic() + self._seconds)
        window.used += 1
        if window.used > self._requests:
            DROPPED.labels("rate_limit").inc()
            raise Refusal(Code.RATE_LIMITED, self._message, max(1, math.ceil(window.ends - time.monotonic())))


def client_address(peer: str, forwarded: Iterable[str], proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest hop that is not a trusted proxy. Hops further out could be forged by the client."""
    hops = [hop.strip() for header in forwarded for hop in header.split(",")] if proxies else []
    known = peer
    for hop in (peer, *reversed(hops)):
        try:
            address = ip_address(hop)
        except ValueError:
            break
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        # One IPv6 subscriber has a whole /64.
        known = str(address) if address.version == 4 else f"{int(address) >> 64:x}/64"
        if not any(address in network for network in proxies):
            break
    return known
