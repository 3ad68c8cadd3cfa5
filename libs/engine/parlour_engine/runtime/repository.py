"""The command loop: decide on a cached state, and let the store say whether that state was current."""

import inspect
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.model import Entry, Model, fold, record
from parlour_engine.runtime import metrics
from parlour_engine.runtime.appender import Appender, Item, Rejection
from parlour_engine.runtime.database import Database
from parlour_engine.runtime.history import Folded, History
from parlour_engine.runtime.settings import ServiceSettings
from parlour_engine.runtime.turns import Turns
from parlour_process.tasks import Tasks
from parlour_protocol.chunks import CHUNK_BYTES
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.rpc import Claim

S = TypeVar("S")

# Given the state, or None where there is no such stream, and the time. It may be called several times.
Decide = Callable[[S | None, int], Sequence[Event] | Awaitable[Sequence[Event]]]


class Order(Struct, frozen=True):
    """Who asks, under which key, and until when."""

    claim: Claim
    actor: str | None
    expires: int

    @property
    def command_id(self) -> str:
        return f"{self.claim.key}.{self.claim.fingerprint}"


class Outcome(Struct, Generic[S], frozen=True):
    """The state that a command left, and its events. For a repeat, those of the first time."""

    stream: str
    state: S
    records: Sequence[Recorded] = ()
    repeated: bool = False


class Taken(Exception):
    """The stream's name, or the open match, went to someone else first."""


def expired() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The service could not get to the request in time.")


class Repository(Generic[S]):
    def __init__(
        self, model: Model[S], database: Database, appender: Appender, tasks: Tasks, settings: ServiceSettings
    ) -> None:
        self.history = History(database, model, settings.snapshot_every)
        # Called after each commit, before the stream's next command is decided.
        self.on_commit: Callable[[Outcome[S], Entry], Awaitable[None]] | None = None
        # May be called with a state and its actor before the commit is certain, and so must send nothing.
        self.on_attempt: Callable[[S, str | None], object] | None = None
        self.model = model
        self._clock = database.clock
        self._appender = appender
        self._tasks = tasks
        self._turns = Turns()
        self._cache: OrderedDict[str, Folded[S]] = OrderedDict()
        self._cache_size = settings.cached_games

    async def read(self, stream: str) -> S | None:
        """A state that is at least as new as anything acknowledged before this call."""
        known = self._cache.get(stream)
        if known is None or await self._appender.submit(Item(stream, known.version, known.head)):
            known = await self._refresh(stream, known)
        return known.state if known else None

    async def execute(self, stream: str, order: Order, decide: Decide[S]) -> Outcome[S]:
        """Commit what `decide` gives. It must give events or raise where the stream does not exist."""
        async with self._turns.of(stream):
            known = self._cache.get(stream) or await self._refresh(stream, None)
            while not isinstance(result := await self._attempt(stream, known, order, decide), Outcome):
                known = await self._refresh(stream, known)
            return result

    async def create(
        self, stream: str, order: Order, decide: Decide[S], sole_match: bool = False
    ) -> Outcome[S]:
        """Begin a stream, or raise Taken."""
        result = await self._attempt(stream, None, order, decide, sole_match)
        if not isinstance(result, Outcome):
            raise Taken
        return result

    async def create_together(self, streams: Mapping[str, Sequence[Event]], order: Order) -> list[Outcome[S]]:
        """Begin several streams in one commit, or raise Taken."""
        now, key = self._clock.now(), order.claim.key
        # A key marks one command's end, so each stream after the first has a key of its own.
        keys = [key, *(f"{key}-{number}" for number in range(1, len(streams)))]
        orders = [replace(order, claim=Claim(key, order.claim.fingerprint)) for key in keys]
        drafts = []
        for (stream, events), its_order in zip(streams.items(), orders, strict=True):
            records = record(events, 0, now, order.actor)
            item = Item(stream, 0, None, its_order.command_id)
            outcome = Outcome(stream, fold(self.model, None, records), records)
            drafts.append((item, outcome, self._fill_in(item, outcome, _written(events), its_order)))
        rejections = await self._appender.submit_together([item for item, _, _ in drafts])
        if not rejections:
            for draft in drafts:
                await self._committed(*draft)
            return [outcome for _, outcome, _ in drafts]
        results = [await self._rejected(why, orders[number]) for number, why in sorted(rejections.items())]
        repeats = [result for result in results if isinstance(result, Outcome)]
        if len(repeats) < len(streams):
            raise Taken
        return repeats

    async def _attempt(
        self, stream: str, known: Folded[S] | None, order: Order, decide: Decide[S], sole_match: bool = False
    ) -> Outcome[S] | Rejection:
        now = self._clock.now()
        if now > order.expires:
            raise expired()
        state, version, head = (known.state, known.version, known.head) if known else (None, 0, None)
        item = Item(stream, version, head, order.command_id)
        try:
            decided = decide(state, now)
            events = await decided if inspect.isawaitable(decided) else decided
            written = _written(events)
        except Refusal:
            # The state may be stale, or this may be the repeat of a command that has since been accepted.
            if rejection := await self._appender.submit(item):
                return await self._rejected(rejection, order)
            raise
        records = record(events, version, now, order.actor)
        outcome = Outcome(stream, fold(self.model, state, records), records)
        entry = (
            self._fill_in(item, outcome, written, order, known.entry if known else None) if records else None
        )
        item.sole_match = sole_match
        meanwhile = self.on_attempt and partial(self.on_attempt, outcome.state, order.actor)
        if rejection := await self._appender.submit(item, meanwhile):
            return await self._rejected(rejection, order)
        if entry:
            await self._committed(item, outcome, entry)
        return outcome

    def _fill_in(
        self,
        item: Item,
        outcome: Outcome[S],
        written: Sequence[tuple[str, int, str]],
        order: Order,
        stored: Entry | None = None,
    ) -> Entry:
        entry, last = self.model.entry(outcome.state), outcome.records[-1]
        item.version, item.events = last.version, written
        item.actor, item.at, item.expires = order.actor, last.at, order.expires
        if entry == stored:
            return entry
        item.category, item.status, item.listed = self.model.category, entry.status, entry.listed
        item.players, item.gateways, item.summary = entry.players, entry.gateways, entry.summary
        item.match_key, item.wake_at, item.deadline_at = entry.match_key, entry.wake_at, entry.deadline_at
        return entry

    async def _committed(self, item: Item, outcome: Outcome[S], entry: Entry) -> None:
        folded = Folded(outcome.state, outcome.records[-1].version, item.command_id or "", entry)
        self._remember(item.stream, folded)
        if self.history.is_snapshot_due(item.expected, folded.version):
            self._tasks.spawn(self.history.save(item.stream, folded))
        if self.on_commit:
            await self.on_commit(outcome, entry)

    async def _rejected(self, rejection: Rejection, order: Order) -> Outcome[S] | Rejection:
        if rejection.why == "expired":
            raise expired()
        if rejection.why == "importing":
            raise Refusal(Code.UNAVAILABLE, "An import is under way, or was cut off and must be run again.")
        if rejection.why != "repeated":
            return rejection
        if rejection.command_id != order.command_id:
            raise Refusal(Code.KEY_REUSED, "This idempotency key has been used for a different request.")
        made = await self.history.load(rejection.stream, rejection.version)
        if made is None:
            raise expired()
        records = await self.history.command_ending_at(rejection.stream, rejection.version)
        return Outcome(rejection.stream, made.state, records, repeated=True)

    async def _refresh(self, stream: str, known: Folded[S] | None) -> Folded[S] | None:
        if known is None:
            metrics.LOADS.inc()
        latest = await (self.history.refresh(stream, known) if known else self.history.load(stream))
        # If a command has committed meanwhile, the cache already holds something newer.
        if self._cache.get(stream) is known:
            self._cache.pop(stream, None)
            if latest:
                self._remember(stream, latest)
        return latest

    def _remember(self, stream: str, folded: Folded[S]) -> None:
        self._cache[stream] = folded
        self._cache.move_to_end(stream)
        if len(self._cache) > self._cache_size:
            self._cache.popitem(last=False)


def _written(events: Sequence[Event]) -> list[tuple[str, int, str]]:
    written = []
    for event in events:
        data = msgspec.json.encode(event)
        if len(data) > CHUNK_BYTES:
            raise Refusal(Code.TOO_LARGE, f"That change takes {len(data)} bytes; the limit is {CHUNK_BYTES}.")
        written.append((type(event).__name__, event.schema, data.decode()))
    return written
