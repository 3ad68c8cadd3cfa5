"""The OpenAPI and AsyncAPI documents."""

from typing import Any

from aiohttp import web

from parlour_gateway.http.context import RequestContext
from parlour_gateway.http.documents import built_once
from parlour_gateway.http.routing import API, RouteTable
from parlour_gateway.specs import asyncapi, openapi

routes = RouteTable("Gateway")


@routes.get("/openapi.json", "Describe the HTTP routes", dict[str, Any], extra_errors=())
async def read_openapi(context: RequestContext) -> web.Response:
    return await built_once(context, lambda: openapi.document(context.request.app[API]))


@routes.get("/asyncapi.json", "Describe sockets and streams", dict[str, Any], extra_errors=())
async def read_asyncapi(context: RequestContext) -> web.Response:
    return await built_once(context, lambda: asyncapi.document(context.request.app[API]))
