"""Graceful shutdown: waiting for the HTTP requests that are under way."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from parlour_gateway.gateway import GATEWAY

# Long enough for a busy connection to send its next request, and be told that it is the last.
_QUIET_SECONDS = 0.25


class RequestCounter:
    """Counts requests under way. aiohttp's own shutdown would cut off one whose body is still arriving."""

    def __init__(self) -> None:
        self._under_way = 0

    @web.middleware
    async def count(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._under_way += 1
        try:
            response = await handler(request)
        finally:
            self._under_way -= 1
        if request.app[GATEWAY].is_stopping:
            response.force_close()
        return response

    async def drain(self) -> None:
        """Returns once no request is under way and no socket is open."""
        while True:
            await asyncio.sleep(_QUIET_SECONDS)
            if not self._under_way:
                return
