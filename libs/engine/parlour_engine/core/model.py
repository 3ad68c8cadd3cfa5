"""What the event store needs to know of anything it keeps, be it a game or a board's definition."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from parlour_engine.core.events import Codec, Event, Recorded

S = TypeVar("S")


class Entry(Struct, frozen=True):
    """A stream's row in the directory, which serves listings, deadlines and quick match."""

    status: str
    listed: bool
    players: Sequence[str]
    summary: Any
    gateways: Sequence[str] = ()
    match_key: str | None = None
    wake_at: int | None = None
    deadline_at: int | None = None


class Model(Protocol[S]):
    category: str
    codec: Codec
    # Snapshots are discarded when the state's type changes shape, or `revision` is raised.
    state_type: Any
    revision: int

    def evolve(self, state: S | None, record: Recorded) -> S: ...

    def entry(self, state: S) -> Entry: ...


def record(events: Sequence[Event], after: int, at: int, actor: str | None) -> list[Recorded]:
    """One command's events, numbered from version `after`."""
    end = after + len(events)
    return [
        Recorded(event, version, at, actor, version == end) for version, event in enumerate(events, after + 1)
    ]


def fold(model: Model[S], state: S | None, records: Iterable[Recorded]) -> S:
    for recorded in records:
        state = model.evolve(state, recorded)
    if state is None:
        raise ValueError("a stream with no events has no state")
    return state
