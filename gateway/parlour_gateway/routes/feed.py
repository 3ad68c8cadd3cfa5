"""The event feed."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
import structlog
from aiohttp import web
from msgspec.structs import replace

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext
from parlour_gateway.http.routing import NDJSON, OfGame, RouteTable
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.log import FeedLine
from parlour_protocol.queries import FeedQuery

log = structlog.get_logger()
routes = RouteTable("Event log")

PATH = "/api/v1/events/{service}"
OF_LOG: dict[str, Any] = {"path_params": {"service": OfGame.KIND}, "extra_errors": (409, 503)}
NO_LIMIT = 2**62

_FOLLOW_SECONDS = 0.1
_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST_MS = 253_402_214_400_000


@routes.get(
    PATH, "Stream a service's events", {NDJSON: FeedLine}, access=Access.ANALYST, allow_head=False, **OF_LOG
)
async def read_feed(context: RequestContext, query: FeedQuery) -> web.StreamResponse:
    """The schema is one line's. Positions have gaps, and an `after` that is not in the log gets
    `POSITION_UNKNOWN`. A feed that breaks off aborts the connection.
    """
    service = context.kind("service")
    operation = rpc.ReadFeed(
        after=query.after,
        limit=NO_LIMIT if query.limit is None else query.limit,
        stream=query.stream,
        types=query.type.split(",") if query.type else None,
        since=_epoch_ms(query.since),
        until=_epoch_ms(query.until),
    )
    return await stream_feed(context, service, operation, query.follow)


async def stream_feed(
    context: RequestContext,
    service: str,
    wanted: rpc.ReadFeed,
    follow: bool,
    as_operation: Callable[[rpc.ReadFeed], rpc.AnyOperation] = lambda wanted: wanted,
) -> web.StreamResponse:
    """Streams a service's pages as NDJSON. `as_operation` asks for a page of another feed than the log."""

    async def read(wanted: rpc.ReadFeed) -> rpc.FeedPage:
        reply = await context.gateway.rpc_client.call(service, as_operation(wanted), str(wanted.after))
        return msgspec.msgpack.decode(reply.body, type=rpc.FeedPage)

    page = await read(wanted)
    response = web.StreamResponse(headers={"Content-Type": NDJSON})
    try:
        await response.prepare(context.request)
        # A feed that is not followed ends where the log did when it was asked for.
        await _stream(context, response, read, replace(wanted, through=None if follow else page.end), page)
    except Exception as error:
        if not isinstance(error, Refusal | ConnectionError):
            log.exception("the feed failed")
        # With no final chunk, no reader can take a part for the whole.
        if transport := context.request.transport:
            transport.abort()
    return response


async def _stream(
    context: RequestContext,
    response: web.StreamResponse,
    read: Callable[[rpc.ReadFeed], Awaitable[rpc.FeedPage]],
    wanted: rpc.ReadFeed,
    page: rpc.FeedPage,
) -> None:
    while True:
        if page.lines:
            await response.write(page.lines)
        is_current, is_stalled = page.reached >= page.end, page.reached == wanted.after
        wanted = replace(wanted, after=page.reached, limit=wanted.limit - page.count)
        if wanted.limit <= 0 or (is_current and wanted.through is not None):
            await response.write_eof()
            return
        if is_current or is_stalled:
            await asyncio.sleep(_FOLLOW_SECONDS)
        if context.gateway.is_stopping or context.request.transport is None:
            raise Refusal(Code.UNAVAILABLE, "The feed has broken off.")
        page = await read(wanted)


def _epoch_ms(moment: datetime | None) -> int | None:
    """Rounded up, since events are stamped in whole milliseconds."""
    return (
        None if moment is None else min(max(0, -((_EPOCH - moment) // timedelta(milliseconds=1))), _LAST_MS)
    )
