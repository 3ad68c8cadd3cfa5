"""Aggregates: the kinds of stream that the event store keeps, such as games and boards' definitions."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from parlour_engine.core.events import Codec, Event, Recorded

S = TypeVar("S")


class StreamSummary(Struct, frozen=True):
    """A stream's row in the index, which serves listings, deadlines and quick match."""

    status: str
    listed: bool
    players: Sequence[str]
    # JSON that a listing shows.
    summary: Any
    gateways: Sequence[str] = ()
    match_key: str | None = None
    wake_at: int | None = None
    deadline_at: int | None = None


class Aggregate(Protocol[S]):
    """How to decode one kind of stream, fold it into a state `S`, and summarise that state."""

    category: str
    codec: Codec
    # Checkpoints are discarded when the state's type changes shape, or `revision` is raised.
    state_type: Any
    revision: int

    def evolve(self, state: S | None, record: Recorded) -> S: ...

    def summarise(self, state: S) -> StreamSummary: ...


def record(events: Sequence[Event], after: int, at: int, actor: str | None) -> list[Recorded]:
    """One command's events, numbered from version `after`."""
    end = after + len(events)
    return [
        Recorded(event, version, at, actor, version == end) for version, event in enumerate(events, after + 1)
    ]


def fold(aggregate: Aggregate[S], state: S | None, records: Iterable[Recorded]) -> S:
    for recorded in records:
        state = aggregate.evolve(state, recorded)
    if state is None:
        raise ValueError("a stream with no events has no state")
    return state
