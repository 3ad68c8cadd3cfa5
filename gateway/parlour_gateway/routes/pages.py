"""The web client's files: `web/NAME.html` is served at `/NAME`, and all of `web/` under `/static`."""

from functools import partial
from pathlib import Path

from aiohttp import hdrs, web

from parlour_gateway.http.context import limited
from parlour_gateway.sockets.room import MatchingSession

WEB = Path(__file__).parents[1] / "web"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    # File names carry no version, so a browser must ask whether its copy is current.
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
}


async def _page(file: Path, _: web.Request) -> web.FileResponse:
    return web.FileResponse(file)


async def home(request: web.Request) -> web.StreamResponse:
    """Jackaroo's existing client opens its socket here."""
    if request.headers.get(hdrs.UPGRADE, "").lower() == "websocket":
        return await limited(MatchingSession.serve)(request)
    return await _page(WEB / "index.html", request)


routes = [
    web.get("/", home),
    *(web.get(f"/{file.stem}", partial(_page, file)) for file in sorted(WEB.glob("*.html"))),
    web.static("/static", WEB),
]
