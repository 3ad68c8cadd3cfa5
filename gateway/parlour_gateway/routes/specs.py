"""The OpenAPI and AsyncAPI documents."""

import asyncio
import threading
from functools import cache
from importlib import import_module

from aiohttp import web
from pydantic_core import to_json

from parlour_gateway.http.context import RequestContext, answer, limited

routes = web.RouteTableDef()

_building = threading.Lock()


@routes.get("/openapi.json")
@limited
async def read_openapi(_: RequestContext) -> web.Response:
    return answer(await asyncio.to_thread(_once, "openapi"))


@routes.get("/asyncapi.json")
@limited
async def read_asyncapi(_: RequestContext) -> web.Response:
    return answer(await asyncio.to_thread(_once, "asyncapi"))


def _once(name: str) -> bytes:
    with _building:
        return _built(name)


@cache
def _built(name: str) -> bytes:
    """Imported late and off the event loop: most gateways never need every game's models."""
    return to_json(import_module(f"parlour_gateway.specs.{name}").document())
