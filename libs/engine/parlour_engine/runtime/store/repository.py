"""Committing commands to streams: decide on a cached state, and let the store say whether it was current."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_engine.core.aggregate import StreamSummary, fold, record
from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.personal import PersonalText, Stored
from parlour_engine.runtime import metrics
from parlour_engine.runtime.envelope import CommandEnvelope
from parlour_engine.runtime.store.appender import AppendRequest, Rejection
from parlour_engine.runtime.store.database import is_database_fault
from parlour_engine.runtime.store.history import History, VersionedState
from parlour_engine.runtime.store.set_aside import StreamSetAside
from parlour_process.clock import monotonic_ms
from parlour_process.rpc_server import expired
from parlour_protocol.chunks import CHUNK_BYTES
from parlour_protocol.errors import Code, Refusal

if TYPE_CHECKING:
    from parlour_engine.runtime.replica import Replica

S = TypeVar("S")
T = TypeVar("T")

# Gives a command's events, from the state and the time. It may be called several times for one command.
# The state is None where there is no such stream, and then it must give events or raise.
Decide = Callable[[S | None, int], Awaitable[Sequence[Event]]]
# Gives the time at which to take the step that a state has due at a time. It may be later.
Pace = Callable[[S, int], int]


class Creating(Enum):
    """Says that a command begins a stream. The second is for quick match: no game like it may be open."""

    ALWAYS = auto()
    IF_NONE_IS_OPEN = auto()


class StreamExists(Exception):
    """A stream could not be created: its name is taken, or another game is open for the same quick match."""


class Outcome(Struct, Generic[S], frozen=True):
    """The state that a command left, and its events. For a repeated key, those of its first use.

    `summary` is the stream's new row in the index. It is None unless there are new events.
    """

    state: S
    records: Sequence[Recorded] = ()
    summary: StreamSummary | None = None
    repeated: bool = False
    # The state that new events were decided on.
    before: S | None = None


class Repository(Generic[S]):
    """The streams of one aggregate, with a cache of the most recently used.

    A stream's time never runs backwards. If the clock steps back, a stream keeps the `offset` that the clock
    had, so that durations stay true, until it has finished and the clock has passed its last event.
    """

    def __init__(self, history: History[S], replica: "Replica", cached: int, pace: Pace[S] | None) -> None:
        self.history = history
        self.aggregate = history.aggregate
        self.personal = PersonalText()
        # Told of each command that this replica has stored.
        self.on_stored: Callable[[Outcome[S]], None] | None = None
        self._replica = replica
        self._appender = replica.appender
        self._clock = replica.database.clock
        self._pace = pace
        self._cache: OrderedDict[str, VersionedState[S]] = OrderedDict()
        self._cache_size = cached

    async def commit(
        self,
        stream: str,
        decide: Decide[S],
        envelope: CommandEnvelope,
        present: Callable[[Outcome[S]], T],
        creating: Creating | None = None,
    ) -> T:
        """Load, decide and append; and again, if another replica has moved the stream on meanwhile.

        `present` makes the answer. It is called before the append, so nothing is stored if it raises.
        """
        known = None if creating else self._cache.get(stream) or await self._refresh(stream, None)
        erased: tuple[str, ...] = ()
        while (now := self._clock.now()) <= envelope.expires:
            lead = self._lead(known, now)
            try:
                events = await decide(known.state if known else None, now + lead)
                request, outcome = await self._prepare(stream, known, events, envelope, now, lead, erased)
                answer = present(outcome)
            except Exception:
                # The state may be stale, or this may be the repeat of a command that has since been accepted.
                if not (rejection := await self._appender.submit(_check(stream, known, envelope))):
                    raise
            else:
                request.sole_match = creating is Creating.IF_NONE_IS_OPEN
                if not (rejection := await self._appender.submit(request)):
                    self._keep(request, outcome, lead, known.rewrites if known else 0)
                    return answer
            if repeat := await self._explain(rejection, envelope):
                return present(repeat)
            if rejection.why == "erased":
                erased += (rejection.command_id,)
                continue
            if creating:
                raise StreamExists
            known = await self._refresh(stream, known)
        raise expired()

    async def create_together(
        self, streams: Mapping[str, Sequence[Event]], envelope: CommandEnvelope
    ) -> list[Outcome[S]]:
        """Begin several streams in one commit, or raise StreamExists."""
        now, key = self._clock.now(), envelope.key
        # A key marks one command's end, so each stream after the first has a key of its own.
        keys = [key, *(replace(key, value=f"{key.value}-{number}") for number in range(1, len(streams)))]
        envelopes = [replace(envelope, key=each) for each in keys]
        prepared = [
            await self._prepare(stream, None, events, its_envelope, now)
            for (stream, events), its_envelope in zip(streams.items(), envelopes, strict=True)
        ]
        rejections = await self._appender.submit_together([request for request, _ in prepared])
        if not rejections:
            for request, outcome in prepared:
                self._keep(request, outcome)
            return [outcome for _, outcome in prepared]
        explained = [
            await self._explain(why, envelopes[number]) for number, why in sorted(rejections.items())
        ]
        if len(repeats := [*filter(None, explained)]) < len(streams):
            raise StreamExists
        return repeats

    async def read(self, stream: str, listed_version: int | None = None) -> S | None:
        """A state that is at least as new as anything acknowledged before this call.

        A caller who has just read the stream's version from the index saves a second check, but must show
        no text from that state, since an erasure changes no version.
        """
        known = self._cache.get(stream)
        if known and known.version == listed_version:
            return known.state
        if known is None or await self._appender.submit(_check(stream, known, None)):
            known = await self._refresh(stream, known)
        return known.state if known else None

    async def find_repeat(self, envelope: CommandEnvelope) -> Outcome[S] | None:
        """What this envelope's key has already made, in any stream."""
        rejection = await self._appender.submit(_check("", None, envelope))
        return await self._explain(rejection, envelope) if rejection else None

    async def retry_set_aside(self, check: Callable[[S], object] = lambda _: None) -> None:
        """Bring back the streams that can now be read, and for which `check` does not raise."""
        set_aside = self._replica.set_aside
        for stream in await set_aside.to_try(
            self.aggregate.category, self._replica.settings.set_aside_seconds
        ):
            with suppress(Exception):
                if latest := await self.history.load(stream):
                    check(latest.state)
                    await set_aside.restore(stream, latest.version, self.aggregate.summarise(latest.state))

    async def _prepare(
        self,
        stream: str,
        known: VersionedState[S] | None,
        events: Sequence[Event],
        envelope: CommandEnvelope,
        now: int,
        lead: int = 0,
        erased: Sequence[str] = (),
    ) -> tuple[AppendRequest, Outcome[S]]:
        """What to ask of the store, and the outcome if it agrees. With no events, only a check is asked.

        The text of the `erased` authors is overwritten, as where a rematch would carry a name over.
        """
        if erased:
            events = self.personal.without(self.aggregate.codec, events, envelope.actor, erased)
        request, rows, read_back, level = _check(stream, known, envelope), [], [], 1
        for event in events:
            data, copy = self.aggregate.codec.encode(event)
            rows.append(_row(data, event))
            read_back.append(copy)
            level = max(level, event.feature_level)
        # The state follows from the events as they will be read back, so it is the one that a replay gives.
        records = record(read_back, request.expected, now + lead, envelope.actor)
        state = fold(self.aggregate, known.state if known else None, records)
        if not records:
            return request, Outcome(state)
        request.version, request.events = records[-1].version, rows
        request.actor, request.at, request.expires = envelope.actor, now + lead, envelope.expires
        signed = self.personal.signed_types
        if texts := [Stored(name, envelope.actor, data) for name, _, data in rows if name in signed]:
            request.authors = [*self.personal.authors(texts).difference(erased)]
        await self._replica.features.require(level)
        self._replica.storage_quota.charge(envelope, request)
        summary = self._summary(state, lead)
        if not (known and known.summary == summary):
            request.set_summary(self.aggregate.category, summary)
        return request, Outcome(state, records, summary, before=known.state if known else None)

    def _summary(self, state: S, lead: int) -> StreamSummary:
        """Its times are the clock's, and not the stream's own."""
        summary = self.aggregate.summarise(state)
        if lead:
            wake_at, deadline_at = (at and at - lead for at in (summary.wake_at, summary.deadline_at))
            summary = replace(summary, wake_at=wake_at, deadline_at=deadline_at)
        if self._pace and summary.wake_at is not None:
            summary = replace(summary, wake_at=self._pace(state, summary.wake_at))
        return summary

    def _lead(self, known: VersionedState[S] | None, now: int) -> int:
        """How far the stream's own time is ahead of the clock."""
        if known is None or known.offset <= self._clock.offset:
            return 0
        has_finished = known.summary is not None and known.summary.status == "finished"
        return 0 if has_finished and known.at <= now else known.offset - self._clock.offset

    def _keep(self, request: AppendRequest, outcome: Outcome[S], lead: int = 0, rewrites: int = 0) -> None:
        """Cache the state that a commit left, and save a checkpoint if one is due."""
        if request.version and request.command_id and request.at is not None:
            offset = self._clock.offset + lead
            latest = VersionedState(
                outcome.state,
                request.version,
                request.command_id,
                request.at,
                outcome.summary,
                offset,
                rewrites,
            )
            self._remember(request.stream, latest)
            if self.on_stored:
                self.on_stored(outcome)
            if self.history.is_checkpoint_due(request.expected, request.version):
                self._replica.work.spawn(self.history.save_checkpoint(request.stream, latest))

    async def _explain(self, rejection: Rejection, envelope: CommandEnvelope) -> Outcome[S] | None:
        """The first outcome, for a repeated key; None, if a race was lost; and otherwise a raised Refusal."""
        if rejection.why == "expired":
            raise expired()
        if rejection.why == "importing":
            raise Refusal(Code.UNAVAILABLE, "An import is under way, or was cut off and must be run again.")
        if rejection.why == "erased" and rejection.command_id == envelope.actor:
            raise Refusal(Code.UNAUTHORIZED, "This player has been erased.")
        if rejection.why != "repeated":
            return None
        if rejection.command_id != envelope.command_id:
            raise Refusal(Code.KEY_REUSED, "This idempotency key has been used for a different request.")
        first = await self.history.load(rejection.stream, rejection.version)
        if first is None:
            raise expired()
        records = await self.history.command_ending_at(rejection.stream, rejection.version)
        return Outcome(first.state, records, repeated=True)

    async def _refresh(self, stream: str, known: VersionedState[S] | None) -> VersionedState[S] | None:
        if known is None:
            metrics.LOADS.inc()
        try:
            latest = await (self.history.refresh(stream, known) if known else self.history.load(stream))
        except Exception as error:
            if is_database_fault(error):
                raise
            await self._replica.set_aside.add(stream, error)
            raise StreamSetAside from None
        if latest:
            offset = max(self._clock.offset, latest.at - monotonic_ms(), known.offset if known else 0)
            latest = replace(latest, offset=offset)
        # If a command has committed meanwhile, the cache already holds something newer.
        if self._cache.get(stream) is known:
            self._cache.pop(stream, None)
            if latest:
                self._remember(stream, latest)
        return latest

    def _remember(self, stream: str, latest: VersionedState[S]) -> None:
        self._cache[stream] = latest
        self._cache.move_to_end(stream)
        if len(self._cache) > self._cache_size:
            self._cache.popitem(last=False)


def _check(stream: str, known: VersionedState[S] | None, envelope: CommandEnvelope | None) -> AppendRequest:
    """Asks whether the stream is still as known, and the envelope's key unused."""
    version, head = (known.version, known.head + known.seal) if known else (0, None)
    return AppendRequest(stream, version, head, envelope.command_id if envelope else None)


def _row(data: bytes, event: Event) -> tuple[str, int, str]:
    if len(data) > CHUNK_BYTES:
        raise Refusal(Code.TOO_LARGE, f"That change takes {len(data)} bytes; the limit is {CHUNK_BYTES}.")
    return type(event).__name__, event.schema, data.decode()
