"""Batched, durable appends. The checks themselves are in the database's `append` function."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from parlour_engine.runtime import metrics
from parlour_engine.runtime.database import Database, StatementFailed
from parlour_process.tasks import Tasks

_APPEND = "SELECT * FROM append($1::text::jsonb, $2, $3)"

# Bounds the time for which one batch holds the service's lock.
_MOST_ITEMS = 256
_MOST_BYTES = 4_000_000


class Item(Struct, omit_defaults=True):
    """Asks that a stream still be at `expected` and `head`. With a `version`, it also writes."""

    stream: str
    expected: int
    head: str | None
    command_id: str | None = None
    item: int = -1
    version: int | None = None
    # Each is its type, its schema and its data as JSON text.
    events: Sequence[tuple[str, int, str]] = ()
    actor: str | None = None
    at: int | None = None
    expires: int | None = None
    # Write only if no stream is open under this item's `match_key`.
    sole_match: bool = False
    # From here on, the row in the directory. With no category, that stays as it is.
    category: str | None = None
    status: str | None = None
    listed: bool | None = None
    players: Sequence[str] | None = None
    gateways: Sequence[str] | None = None
    match_key: str | None = None
    wake_at: int | None = None
    deadline_at: int | None = None
    summary: Any = None


class Rejection(Struct, frozen=True):
    """Why an item was turned down. For a `repeated` key, the rest says what the key first made."""

    why: Literal["repeated", "stale", "expired", "raced", "importing"]
    stream: str
    version: int
    command_id: str


_Waiting = tuple[Item, asyncio.Future[Rejection | None]]


class Appender:
    """One batch is in flight at a time, and whatever arrives meanwhile makes up the next."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._tasks = tasks
        self._waiting: deque[_Waiting] = deque()
        self._is_running = False
        self.appended = asyncio.Event()

    def submit(
        self, item: Item, meanwhile: Callable[[], object] | None = None
    ) -> asyncio.Future[Rejection | None]:
        """Resolves to None once the item is committed, or for a check, was true after this call began.

        If nothing else is being appended, `meanwhile` is called while Postgres works.
        """
        verdict = asyncio.get_running_loop().create_future()
        self._waiting.append((item, verdict))
        if not self._is_running:
            self._is_running = True
            self._tasks.spawn(self._run(meanwhile))
        return verdict

    async def submit_together(self, items: Sequence[Item]) -> dict[int, Rejection]:
        """Commit all of them, or none and say which were turned down."""
        return await self._call(items, together=True)

    async def _run(self, meanwhile: Callable[[], object] | None) -> None:
        if meanwhile and len(self._waiting) == 1:
            asyncio.get_running_loop().call_soon(meanwhile)
        try:
            while self._waiting:
                await self._append(self._next_batch())
        finally:
            self._is_running = False

    def _next_batch(self) -> list[_Waiting]:
        """Items in one batch cannot see each other, so two that could clash go in different ones."""
        batch: list[_Waiting] = []
        later: list[_Waiting] = []
        taken: set[str] = set()
        size = 0
        while self._waiting and len(batch) < _MOST_ITEMS and size < _MOST_BYTES:
            item, _ = waiting = self._waiting.popleft()
            names = [item.command_id.partition(".")[0]] if item.command_id else []
            if item.events:
                names += (item.stream, item.match_key) if item.match_key else (item.stream,)
            if taken.isdisjoint(names):
                taken.update(names)
                batch.append(waiting)
                size += sum(len(event[2]) for event in item.events)
            else:
                later.append(waiting)
        self._waiting.extendleft(reversed(later))
        return batch

    async def _append(self, batch: list[_Waiting]) -> None:
        try:
            rejections = await self._call([item for item, _ in batch])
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

    async def _call(self, items: Sequence[Item], together: bool = False) -> dict[int, Rejection]:
        for number, item in enumerate(items):
            item.item = number
        writes = any(item.events for item in items)
        commands = msgspec.json.encode(items).decode()
        began = time.monotonic()
        rows = await self._database.run_plain(_APPEND, commands, writes, together)
        rejections = {number: Rejection(*rest) for number, *rest in rows}
        metrics.APPEND_SECONDS.observe(time.monotonic() - began)
        metrics.APPEND_COMMANDS.inc(len(items))
        for rejection in rejections.values():
            metrics.CONFLICTS.labels(rejection.why).inc()
        if writes and not (together and rejections):
            metrics.EVENTS.inc(sum(len(item.events) for item in items if item.item not in rejections))
            self.appended.set()
        return rejections
