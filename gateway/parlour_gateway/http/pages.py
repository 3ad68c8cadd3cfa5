"""The pages' files: the gateway's own `web/` folder, each game's, the JavaScript client and Swagger UI."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from parlour_engine.game import Game

WEB = Path(__file__).parents[1] / "web"
# A wheel has the client inside `web/`. A checkout serves it from where it is written.
CLIENT = WEB / "client" if (WEB / "client").is_dir() else WEB.parents[2] / "libs/client-js/src"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    # File names carry no version, so a browser must ask whether its copy is current.
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
}


def pages_in(folder: Path | None) -> dict[str, Path]:
    """`NAME.html` is served at `/NAME`."""
    return {f"/{file.stem}": file for file in sorted(folder.glob("*.html"))} if folder else {}


def own_pages(kinds: Iterable[str]) -> dict[str, Path]:
    pages = pages_in(WEB) | {"/": WEB / "index.html"}
    pages.pop("/play", None)
    return pages | {f"/play/{kind}": WEB / "play.html" for kind in kinds}


def static_folders(games: Iterable[Game]) -> dict[str, Path]:
    # Found and not imported: only its files are wanted, and not the frameworks that it would load.
    swagger = find_spec("swagger_ui")
    if not (swagger and swagger.origin):
        raise ModuleNotFoundError("swagger-ui-py is not installed")
    folders = {f"/static/games/{game.kind}": game.web for game in games if game.web}
    return folders | {
        "/static/swagger-ui": Path(swagger.origin).with_name("static"),
        "/static/client": CLIENT,
        "/static": WEB,
    }


def serving(file: Path) -> Handler:
    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(file)

    return serve
