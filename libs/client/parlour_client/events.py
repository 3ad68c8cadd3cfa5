"""The event feed, which needs the analyst's token, and importing, which needs the admin's."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, aclosing
from datetime import datetime
from typing import TypedDict, Unpack

import aiohttp

from parlour_client.errors import BAD_ANSWER, UNREACHABLE, ParlourError
from parlour_client.transport import Query, Transport, route
from parlour_protocol.log import FeedLine, ImportReport
from parlour_protocol.wire import Wire

_PREFIX = "/api/v1/events"
_NDJSON = "application/x-ndjson"
_UPLOAD_BYTES = 256 * 1024
# A feed sends nothing while its filter skips events, so it may be silent for longer than a request.
_SILENT_TIMEOUTS = 4


class Filters(TypedDict, total=False):
    """Which events to read.

    `after` is 0 or a position in the log. `type` may list several, with commas. `until` is exclusive.
    """

    after: int | None
    limit: int | None
    stream: str | None
    type: str | None
    since: datetime | str | None
    until: datetime | str | None


class _Positioned(Wire):
    position: int


class Events:
    """Reads and imports event logs.

    Lines have no line end. To leave an iterator early, wrap it in `contextlib.aclosing`.

    A feed that breaks off raises ParlourError. With `follow`, it resumes from its last position instead,
    for as long as that takes.
    """

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def read(
        self, service: str, *, follow: bool = False, **filters: Unpack[Filters]
    ) -> AsyncGenerator[FeedLine, None]:
        async with aclosing(self.lines(service, follow=follow, **filters)) as lines:
            async for line in lines:
                yield self._transport.read(FeedLine, line)

    async def lines(
        self, service: str, *, follow: bool = False, **filters: Unpack[Filters]
    ) -> AsyncGenerator[bytes, None]:
        async with aclosing(self.batches(service, follow=follow, **filters)) as batches:
            async for batch in batches:
                for line in batch:
                    yield line

    async def batches(
        self, service: str, *, follow: bool = False, **filters: Unpack[Filters]
    ) -> AsyncGenerator[list[bytes], None]:
        """The lines that arrive together, which is the fastest way to read. No batch is empty."""
        async with aclosing(read_feed(self._transport, route(_PREFIX, service), follow, filters)) as batches:
            async for batch in batches:
                yield batch

    async def import_lines(self, service: str, lines: Callable[[], Iterable[bytes]]) -> ImportReport:
        """Imports an exported log.

        `lines` is called for each attempt. Events that an earlier one stored count as skipped.
        """
        # The answer comes once every stream has been folded, which takes as long as the log is long.
        timeout = aiohttp.ClientTimeout(connect=self._transport.retries.timeout)

        async def attempt() -> bytes:
            upload = _Upload(lines())
            try:
                async with self._transport.request(
                    "POST",
                    route(_PREFIX, service),
                    data=upload,
                    headers={"Content-Type": _NDJSON},
                    timeout=timeout,
                ) as response:
                    return await response.read()
            finally:
                if upload.fault:
                    raise upload.fault

        return self._transport.read(ImportReport, await self._transport.retries.run(attempt))


async def read_feed(
    transport: Transport, path: str, follow: bool, filters: Filters
) -> AsyncGenerator[list[bytes], None]:
    """The batches of any feed whose lines have a `position`."""
    retries, was_open, failures = transport.retries, False, 0
    while True:
        try:
            async with AsyncExitStack() as held:
                feed = await _open(transport, held, path, _query(filters, follow))
                was_open, failures = True, 0
                async for batch in _whole_lines(feed):
                    filters["after"] = transport.read(_Positioned, batch[-1]).position
                    if (limit := filters.get("limit")) is not None:
                        filters["limit"] = limit - len(batch)
                    yield batch
            if not follow or filters.get("limit") == 0:
                return
            await asyncio.sleep(retries.pause(1))
        except ParlourError as failure:
            failures += 1
            if not failure.may_pass or (not follow if was_open else failures >= retries.attempts):
                raise
            await asyncio.sleep(retries.pause(failures, failure.retry_after))


async def _open(transport: Transport, held: AsyncExitStack, path: str, query: Query) -> aiohttp.StreamReader:
    seconds = transport.retries.timeout
    timeout = aiohttp.ClientTimeout(connect=seconds, sock_read=seconds * _SILENT_TIMEOUTS)
    request = transport.request("GET", path, query, timeout=timeout)
    response = await held.enter_async_context(request)
    if response.content_type != _NDJSON:
        raise ParlourError(BAD_ANSWER, f"{transport.url} did not answer with an event feed.")
    return response.content


class _Upload:
    """A streamed request body.

    It keeps any error from its lines, which aiohttp would report as a lost connection.
    """

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._lines = lines
        self.fault: Exception | None = None

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # From Python 3.12, aiohttp starts sending before it waits for the answer, and raises
        # AttributeError if the connection is reset in between.
        await asyncio.sleep(0)
        chunk = bytearray()
        try:
            for line in self._lines:
                chunk += line + b"\n"
                if len(chunk) >= _UPLOAD_BYTES:
                    yield bytes(chunk)
                    chunk.clear()
        except Exception as fault:
            self.fault = fault
            raise
        yield bytes(chunk)


async def _whole_lines(feed: aiohttp.StreamReader) -> AsyncIterator[list[bytes]]:
    rest = b""
    async for chunk in feed.iter_any():
        *whole, rest = (rest + chunk).split(b"\n")
        if whole:
            yield whole
    if rest:
        raise ParlourError(UNREACHABLE, "The feed broke off in the middle of a line.")


def _query(filters: Filters, follow: bool) -> Query:
    return {"follow": int(follow)} | {
        name: value.isoformat() if isinstance(value, datetime) else str(value)
        for name, value in filters.items()
        if value is not None
    }
