"""The liveness and readiness probes."""

from aiohttp import web

from parlour_gateway.gateway import GATEWAY
from parlour_gateway.http.context import answer
from parlour_protocol.health import Liveness, Readiness

routes = web.RouteTableDef()


@routes.get("/healthz")
async def healthz(_: web.Request) -> web.Response:
    return answer(Liveness().to_json())


@routes.get("/readyz")
async def readyz(request: web.Request) -> web.Response:
    gateway = request.app[GATEWAY]
    replicas = await gateway.replicas.probe()
    missing = [service for service, count in replicas.items() if not count]
    report = Readiness.of(missing if gateway.nats.is_up else ["nats", *replicas], replicas)
    return answer(report.to_json(), 200 if report.ready else 503)
