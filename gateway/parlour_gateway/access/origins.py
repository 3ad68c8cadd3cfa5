"""Which other sites' pages may call. One setting covers CORS and sockets."""

from collections.abc import Sequence

from aiohttp import hdrs, web

PREFLIGHT = {
    hdrs.ACCESS_CONTROL_ALLOW_METHODS: "GET, POST, PUT, PATCH, DELETE",
    hdrs.ACCESS_CONTROL_MAX_AGE: "7200",
}


def is_allowed(request: web.BaseRequest, origins: Sequence[str]) -> bool:
    """Programs send no origin, and the gateway's own pages are always welcome."""
    origin = request.headers.get(hdrs.ORIGIN)
    return origin is None or "*" in origins or origin in origins or origin.partition("://")[2] == request.host


def add_headers(request: web.Request, response: web.StreamResponse, origins: Sequence[str]) -> None:
    origin = "*" if "*" in origins else request.headers.get(hdrs.ORIGIN, "")
    if "*" not in origins:
        response.headers.add(hdrs.VARY, "Origin")
    if origin not in origins:
        return
    response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = origin
    response.headers[hdrs.ACCESS_CONTROL_EXPOSE_HEADERS] = "*"
    if request.method == hdrs.METH_OPTIONS:
        requested = request.headers.get(hdrs.ACCESS_CONTROL_REQUEST_HEADERS, "")
        allowed = (
            requested if requested and requested.isascii() else "Authorization, Content-Type, Idempotency-Key"
        )
        response.headers.update({**PREFLIGHT, hdrs.ACCESS_CONTROL_ALLOW_HEADERS: allowed})
