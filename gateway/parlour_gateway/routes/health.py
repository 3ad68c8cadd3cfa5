"""The liveness and readiness probes."""

from aiohttp import web

from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import RouteTable
from parlour_protocol.health import Liveness, Readiness
from parlour_protocol.subjects import PLAYERS

routes = RouteTable("Gateway")

_PROBE = {"rate_limited": False, "extra_errors": ()}


@routes.get("/healthz", "See that the gateway lives", Liveness, **_PROBE)
async def read_liveness(_: RequestContext) -> web.Response:
    return answer(Liveness().to_json())


@routes.get("/readyz", "See that all behind it answers", Readiness, extra_statuses=(503,), **_PROBE)
async def read_readiness(context: RequestContext) -> web.Response:
    """The players service is counted once it has answered, and readiness never depends on it."""
    gateway = context.gateway
    replicas = await gateway.replicas.probe()
    if not gateway.revocations.is_loaded:
        replicas.pop(PLAYERS, None)
    missing = [kind for kind in gateway.games if not replicas[kind]]
    report = Readiness.of(missing if gateway.nats.is_up else ["nats", *gateway.games], replicas)
    return answer(report.to_json(), 200 if report.ready else 503)
