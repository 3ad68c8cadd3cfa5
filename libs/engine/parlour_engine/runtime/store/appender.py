"""Batched, durable appends. The checks themselves are in the database's `append` function."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.runtime import metrics
from parlour_engine.runtime.store.database import Database, StatementFailed
from parlour_process.tasks import Tasks

_APPEND = "SELECT * FROM append($1::text::jsonb, $2, $3)"
_GUARDED_APPEND = "SELECT * FROM guarded_append($1::text::jsonb, $2, $3)"

# Bounds the time for which one batch holds the service's lock.
_MOST_REQUESTS = 256
_MOST_BYTES = 4_000_000


class AppendRequest(Struct, omit_defaults=True):
    """One element of a batch; its fields are those of the SQL type `command`.

    It checks that a stream's version is still `expected`, and its last command's id `head`. With a `version`,
    it also appends events.
    """

    stream: str
    expected: int
    head: str | None
    command_id: str | None = None
    # Its place in the batch, by which a rejection names it.
    item: int = -1
    version: int | None = None
    # Each is its type, its schema and its data as JSON text.
    events: Sequence[tuple[str, int, str]] = ()
    actor: str | None = None
    at: int | None = None
    expires: int | None = None
    # Write only if no stream is open under this `match_key`.
    sole_match: bool = False
    # Those whose personal text the events hold. Write only if none of them is erased.
    authors: Sequence[str] = ()
    # From here on, the stream's row in the index. With no category, that row stays as it is.
    category: str | None = None
    status: str | None = None
    listed: bool | None = None
    players: Sequence[str] | None = None
    gateways: Sequence[str] | None = None
    match_key: str | None = None
    wake_at: int | None = None
    deadline_at: int | None = None
    summary: Any = None

    def set_summary(self, category: str, row: StreamSummary) -> None:
        self.category, self.status, self.listed, self.players = category, row.status, row.listed, row.players
        self.gateways, self.match_key, self.summary = row.gateways, row.match_key, row.summary
        self.wake_at, self.deadline_at = row.wake_at, row.deadline_at


class Rejection(Struct, frozen=True):
    """Why a request was rejected.

    For a `repeated` key, the other fields name the command that first used it. For `erased`,
    `command_id` is the author.
    """

    why: Literal["repeated", "stale", "expired", "raced", "importing", "erased"]
    stream: str
    version: int
    command_id: str


_Waiting = tuple[AppendRequest, asyncio.Future[Rejection | None]]


class Appender:
    """Group commit. One batch is in flight at a time, and whatever arrives meanwhile makes up the next."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._waiting: deque[_Waiting] = deque()
        self._is_running = False
        self.appended = asyncio.Event()

    def submit(self, request: AppendRequest) -> asyncio.Future[Rejection | None]:
        """Resolves to None once the events are committed, or a check has passed after this call began."""
        verdict = asyncio.get_running_loop().create_future()
        self._waiting.append((request, verdict))
        if not self._is_running:
            self._is_running = True
            self._tasks.spawn(self._run())
        return verdict

    async def submit_together(self, requests: Sequence[AppendRequest]) -> dict[int, Rejection]:
        """Commit all of them, or none and say which were rejected."""
        return await self._call(requests, together=True)

    async def _run(self) -> None:
        try:
            while self._waiting:
                await self._append(self._next_batch())
        finally:
            self._is_running = False

    def _next_batch(self) -> list[_Waiting]:
        """Requests in one batch cannot see each other, so two that could clash go in different ones."""
        batch: list[_Waiting] = []
        later: list[_Waiting] = []
        taken: set[str] = set()
        size = 0
        while self._waiting and len(batch) < _MOST_REQUESTS and size < _MOST_BYTES:
            request, _ = waiting = self._waiting.popleft()
            names = [request.command_id.partition(".")[0]] if request.command_id else []
            if request.events:
                names += (
                    (request.stream, request.match_key or "") if request.sole_match else (request.stream,)
                )
            if taken.isdisjoint(names):
                taken.update(names)
                batch.append(waiting)
                size += sum(len(event[2]) for event in request.events)
            else:
                later.append(waiting)
        self._waiting.extendleft(reversed(later))
        return batch

    async def _append(self, batch: list[_Waiting]) -> None:
        try:
            rejections = await self._call([request for request, _ in batch])
        except Exception as error:
            if len(batch) > 1 and isinstance(error, StatementFailed | TypeError | ValueError):
                # Nothing was stored. Halving finds the bad command, and lets the others through.
                await self._append(batch[: len(batch) // 2])
                await self._append(batch[len(batch) // 2 :])
                return
            for _, verdict in batch:
                if not verdict.done():
                    verdict.set_exception(error)
            return
        for number, (_, verdict) in enumerate(batch):
            if not verdict.done():
                verdict.set_result(rejections.get(number))

    async def _call(self, requests: Sequence[AppendRequest], together: bool = False) -> dict[int, Rejection]:
        for number, request in enumerate(requests):
            request.item = number
        writes = any(request.events for request in requests)
        commands = msgspec.json.encode(requests).decode()
        began = time.monotonic()
        function = _GUARDED_APPEND if any(request.authors for request in requests) else _APPEND
        rows = await self._database.run_reserved(function, commands, writes, together)
        rejections = {number: Rejection(*rest) for number, *rest in rows}
        metrics.APPEND_SECONDS.observe(time.monotonic() - began)
        metrics.APPEND_COMMANDS.inc(len(requests))
        for rejection in rejections.values():
            metrics.CONFLICTS.labels(rejection.why).inc()
        if writes and not (together and rejections):
            metrics.EVENTS.inc(
                sum(len(request.events) for request in requests if request.item not in rejections)
            )
            self.appended.set()
        return rejections
