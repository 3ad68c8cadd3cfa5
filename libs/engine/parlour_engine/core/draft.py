"""A command's events while they are being decided."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.rules import Context, Job, Rules
from parlour_engine.core.table import Table, evolve

S = TypeVar("S")


class Moment(Struct, frozen=True):
    """What the runtime brings to one command. `spare_seed` and `noise` come from the operating system."""

    now: int
    spare_seed: str
    # Seeds the bots, which never draw from a game's own stream.
    noise: int
    results: Mapping[Job, Any] | None = None


class Draft(Generic[S]):
    """Collects events. `table` takes them in only when it is read, which a plain move never needs."""

    def __init__(self, rules: Rules[S, Any], table: Table[S], moment: Moment, actor: str | None) -> None:
        self.rules = rules
        self.moment = moment
        self.events: list[Event] = []
        self._actor = actor
        self._table = table
        self._folded = 0

    @property
    def table(self) -> Table[S]:
        for event in self.events[self._folded :]:
            record = Recorded(event, self._table.version + 1, self.moment.now, self._actor, last=False)
            self._table = evolve(self.rules, self._table, record)
        self._folded = len(self.events)
        return self._table

    @property
    def context(self) -> Context:
        table = self.table
        return Context(
            self.moment.now, table.seed, table.entropy, self.moment.spare_seed, self.moment.results
        )

    def emit(self, *events: Event) -> None:
        self.events += events

    def extend(self, events: Sequence[Event]) -> None:
        self.events += events
