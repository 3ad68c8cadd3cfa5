"""Importing an exported log. The body is passed on in batches of whole commands, so it may be of any size."""

from collections.abc import AsyncIterator

import msgspec
from aiohttp import web

from parlour_gateway.access.identity import Access
from parlour_gateway.http.context import RequestContext, answer
from parlour_gateway.http.routing import NDJSON, RouteTable
from parlour_gateway.messaging.rpc_client import SLOW
from parlour_gateway.routes.feed import OF_LOG, PATH
from parlour_protocol import rpc
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.log import FeedLine, ImportReport

routes = RouteTable("Event log")

_BATCH_BYTES = 500_000
# More than the largest command, which creates a board.
_MOST_BYTES = 16_000_000
_MOST_NAMED = 100


class _Ending(msgspec.Struct):
    position: int
    last: bool


_read_ending = msgspec.json.Decoder(_Ending).decode


@routes.post(
    PATH, "Import an exported log", ImportReport, access=Access.ADMIN, body={NDJSON: FeedLine}, **OF_LOG
)
async def import_events(context: RequestContext) -> web.Response:
    """The schema is one line's. Until an import finishes, the service stores nothing else: send the file
    again, or an empty body to keep what has arrived.
    """
    service, rpc_client = context.kind("service"), context.gateway.rpc_client
    lines = imported = 0
    async for batch, count in _batches(context):
        imported += int((await rpc_client.call(service, batch, "import", SLOW)).body)
        lines += count
    unreadable: list[str] = []
    while True:
        reply = await rpc_client.call(service, rpc.FinishImport(), "import", SLOW)
        indexed = msgspec.msgpack.decode(reply.body, type=rpc.IndexedStreams)
        unreadable = (unreadable + indexed.unreadable)[:_MOST_NAMED]
        if not indexed.count:
            return answer(
                ImportReport(imported=imported, skipped=lines - imported, unreadable=unreadable).to_json()
            )


async def _batches(context: RequestContext) -> AsyncIterator[tuple[rpc.ImportLines, int]]:
    batch: list[bytes] = []
    first, size, count, after = 1, 0, 0, 0
    ending = _Ending(0, last=True)
    async for line in _lines(context):
        batch.append(line)
        size += len(line) + 1
        if line.strip():
            ending, count = _ending(line, first + len(batch) - 1), count + 1
        if size > _MOST_BYTES:
            raise Refusal(
                Code.TOO_LARGE, f"From line {first} on, no command ends within {_MOST_BYTES} bytes."
            )
        if size >= _BATCH_BYTES and ending.last:
            yield rpc.ImportLines(b"\n".join(batch), first, after), count
            batch, first, size, count, after = [], first + len(batch), 0, 0, ending.position
    if not ending.last:
        raise Refusal(
            Code.VALIDATION_ERROR, "The body ends in the middle of a command, so it is not a whole export."
        )
    if count:
        yield rpc.ImportLines(b"\n".join(batch), first, after), count


async def _lines(context: RequestContext) -> AsyncIterator[bytes]:
    rest = b""
    async for chunk in context.chunks():
        *whole, rest = (rest + chunk).split(b"\n")
        if len(rest) > _MOST_BYTES:
            raise Refusal(Code.TOO_LARGE, f"A line is longer than {_MOST_BYTES} bytes.")
        for line in whole:
            yield line
    yield rest


def _ending(line: bytes, number: int) -> _Ending:
    try:
        ending = _read_ending(line)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refusal(
            Code.VALIDATION_ERROR, f"Line {number} is not a line of the event feed: {error}."
        ) from None
    if not 0 < ending.position < 2**53:
        raise Refusal(Code.VALIDATION_ERROR, f"The position on line {number} is out of range.")
    return ending
