"""The aiohttp application: its routes, and what every answer has in common."""

import re
import secrets
import time
from http import HTTPStatus

import structlog
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from parlour_gateway.access import origins
from parlour_gateway.gateway import GATEWAY, Gateway
from parlour_gateway.http import pages
from parlour_gateway.http.context import answer
from parlour_gateway.http.routing import API
from parlour_gateway.http.site import Site
from parlour_gateway.metrics import RESPONSES
from parlour_process.logs import access_log, request_id
from parlour_protocol.errors import Code, Refusal, internal_error
from parlour_protocol.games import ErrorBody

log = structlog.get_logger()

_REQUEST_ID = "X-Request-Id"
_FIT_FOR_LOGS = re.compile(r"[A-Za-z0-9._:-]{1,64}")
_PROBES = ("/healthz", "/readyz")


def build(gateway: Gateway, site: Site) -> web.Application:
    app = web.Application(middlewares=[_traced, _errors])
    app[GATEWAY], app[API] = gateway, site.api
    app.on_response_prepare.append(_common_headers)
    app.add_routes(site.for_aiohttp())
    return app


@web.middleware
async def _traced(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The route's pattern is logged, never the path or the query, which are the client's own text."""
    began, given = time.monotonic(), request.headers.get(_REQUEST_ID, "")
    request_id.set(given if _FIT_FOR_LOGS.fullmatch(given) else secrets.token_hex(8))
    response = await handler(request)
    RESPONSES.labels(response.status).inc()
    resource = request.match_info.route.resource
    if response.status != HTTPStatus.SWITCHING_PROTOCOLS and request.path not in _PROBES:
        ms = round((time.monotonic() - began) * 1000, 1)
        route = resource.canonical if resource else None
        access_log.write("request", method=request.method, route=route, status=response.status, ms=ms)
    return response


@web.middleware
async def _errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == hdrs.METH_OPTIONS:
        return web.Response(status=204)
    try:
        return await handler(request)
    except Refusal as refusal:
        return _refused(refusal)
    except web.HTTPMethodNotAllowed as error:
        allowed = ", ".join(sorted(error.allowed_methods))
        response = _refused(Refusal(Code.METHOD_NOT_ALLOWED, f"This route takes {allowed}."))
        response.headers[hdrs.ALLOW] = allowed
        return response
    except (web.HTTPNotFound, web.HTTPForbidden):
        return _refused(Refusal(Code.NOT_FOUND, "There is no such route."))
    except web.HTTPClientError as error:
        return _refused(Refusal(Code.VALIDATION_ERROR, f"The request is malformed: {error.reason}."))
    except Exception:
        log.exception("request failed", method=request.method)
        return _refused(internal_error())


def _refused(refusal: Refusal) -> web.Response:
    response = answer(
        ErrorBody(error=refusal.message, code=refusal.code.value).to_json(), refusal.code.status
    )
    if refusal.retry_after:
        response.headers[hdrs.RETRY_AFTER] = str(refusal.retry_after)
    if refusal.code is Code.UNAUTHORIZED:
        response.headers[hdrs.WWW_AUTHENTICATE] = "Bearer"
    return response


async def _common_headers(request: web.Request, response: web.StreamResponse) -> None:
    origins.add_headers(request, response, request.app[GATEWAY].settings.origins)
    response.headers[_REQUEST_ID] = request_id.get() or ""
    response.headers["X-Content-Type-Options"] = "nosniff"
    if isinstance(response, web.FileResponse):
        response.headers.update(pages.HEADERS)
    else:
        response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
