"""The event feed."""

import asyncio
from datetime import UTC, datetime, timedelta

import msgspec
import structlog
from aiohttp import web
from msgspec.structs import replace

from parlour_gateway.exchange import Exchange, limited
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.ids import read_kind
from parlour_protocol.queries import FeedQuery

log = structlog.get_logger()
routes = web.RouteTableDef()

_FOLLOW_SECONDS = 0.1
_NO_LIMIT = 2**62
_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST_MS = 253_402_214_400_000


@routes.get("/api/v1/events/{service}", allow_head=False)
@limited
async def read_feed(exchange: Exchange) -> web.StreamResponse:
    exchange.caller.require_analyst()
    service, query = read_kind(exchange.path["service"]), exchange.query(FeedQuery)
    wanted = rpc.ReadFeed(
        after=query.after,
        limit=_NO_LIMIT if query.limit is None else query.limit,
        stream=query.stream,
        types=query.type.split(",") if query.type else None,
        since=_epoch_ms(query.since),
        until=_epoch_ms(query.until),
    )
    page = await _page(exchange, service, wanted)
    response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
    try:
        await response.prepare(exchange.request)
        # A feed that is not followed ends where the log did when it was asked for.
        await _stream(
            exchange, response, service, replace(wanted, through=None if query.follow else page.end), page
        )
    except Exception as error:
        if not isinstance(error, Refusal | ConnectionError):
            log.exception("the feed failed")
        # With no final chunk, no reader can take a part for the whole.
        if transport := exchange.request.transport:
            transport.abort()
    return response


async def _stream(
    exchange: Exchange, response: web.StreamResponse, service: str, wanted: rpc.ReadFeed, page: rpc.FeedPage
) -> None:
    while True:
        if page.lines:
            await response.write(page.lines)
        wanted = replace(wanted, after=page.reached, limit=wanted.limit - page.count)
        is_current = page.reached >= page.end
        if wanted.limit <= 0 or (is_current and wanted.through is not None):
            await response.write_eof()
            return
        if is_current:
            await asyncio.sleep(_FOLLOW_SECONDS)
        if exchange.gateway.is_stopping or exchange.request.transport is None:
            raise Refusal(Code.UNAVAILABLE, "The feed has broken off.")
        page = await _page(exchange, service, wanted)


async def _page(exchange: Exchange, service: str, wanted: rpc.ReadFeed) -> rpc.FeedPage:
    reply = await exchange.gateway.bus.ask(service, wanted, str(wanted.after))
    return msgspec.msgpack.decode(reply.body, type=rpc.FeedPage)


def _epoch_ms(moment: datetime | None) -> int | None:
    """Rounded up, since events are stamped in whole milliseconds."""
    return (
        None if moment is None else min(max(0, -((_EPOCH - moment) // timedelta(milliseconds=1))), _LAST_MS)
    )
