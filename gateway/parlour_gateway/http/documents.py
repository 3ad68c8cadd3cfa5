"""Answers that never change while a gateway runs, and are slow to make."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from pydantic_core import to_json

from parlour_gateway.http.context import RequestContext, answer


async def built_once(context: RequestContext, build: Callable[[], object], variant: str = "") -> web.Response:
    """The JSON of what `build` gives. It is called once for each route and variant, off the event loop."""
    built, path = context.gateway.documents, context.request.path + variant
    if path not in built:
        built[path] = asyncio.create_task(asyncio.to_thread(lambda: to_json(build())))
    return answer(await asyncio.shield(built[path]))
