"""The Prometheus metrics that gateways and services share, served on a port of their own."""

import asyncio
import time

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics, start_http_server

from parlour_protocol.errors import Code

disable_created_metrics()  # type: ignore[no-untyped-call]

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_LAG_PROBE_SECONDS = 0.5

_OPERATIONS = Histogram(
    "parlour_operation_seconds",
    "Operations, as a gateway waited for them or as a replica carried them out.",
    ["service", "operation", "code"],
    buckets=SECONDS,
)
DROPPED = Counter("parlour_dropped", "Whatever was turned away or thrown away, by cause.", ["cause"])
ERRORS = Counter("parlour_errors", "Unexpected errors, each of which is in the log.")
RETRIES = Counter("parlour_retries", "Attempts after a request's first.", ["service"])
NATS_UP = Gauge("parlour_nats_up", "1 while this process is connected to NATS.")
TASKS = Gauge("parlour_tasks", "asyncio tasks.")
LOOP_LAG = Histogram("parlour_loop_lag_seconds", "How late the event loop's timers are.", buckets=SECONDS)

# Looking labels up costs more than the observation does.
_observers: dict[tuple[str, str, str], Histogram] = {}


def observe(service: str, operation: str, code: Code | None, seconds: float) -> None:
    labels = (service, operation, code or "OK")
    if labels not in _observers:
        _observers[labels] = _OPERATIONS.labels(*labels)
    _observers[labels].observe(seconds)


def serve(host: str, port: int) -> None:
    start_http_server(port, host)


async def measure_loop() -> None:
    began = time.monotonic()
    await asyncio.sleep(_LAG_PROBE_SECONDS)
    LOOP_LAG.observe(max(0, time.monotonic() - began - _LAG_PROBE_SECONDS))
    TASKS.set(len(asyncio.all_tasks()))
