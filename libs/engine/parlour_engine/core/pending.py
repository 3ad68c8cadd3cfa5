"""A command's events while they are being decided."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from parlour_engine.core.events import Event, Recorded
from parlour_engine.core.match import Match, evolve
from parlour_engine.core.rules import Context, Job, Rules

S = TypeVar("S")


class CommandInputs(Struct, frozen=True):
    """A command's clock and randomness, which the runtime supplies so that deciding stays pure."""

    now: int
    # For a command that creates a game or begins a new round.
    spare_seed: str
    # Seeds the bots, which never draw from a game's own stream.
    bot_seed: int
    # As in `Context`.
    results: Mapping[Job, Any] | None = None


class PendingEvents(Generic[S]):
    """Collects a command's events. `match` is the state after them, and is only computed when it is read."""

    def __init__(
        self, rules: Rules[S, Any], match: Match[S], inputs: CommandInputs, actor: str | None
    ) -> None:
        self.rules = rules
        self.inputs = inputs
        self.events: list[Event] = []
        self._actor = actor
        self._match = match
        self._folded = 0

    @property
    def match(self) -> Match[S]:
        for event in self.events[self._folded :]:
            record = Recorded(event, self._match.version + 1, self.inputs.now, self._actor, last=False)
            self._match = evolve(self.rules, self._match, record)
        self._folded = len(self.events)
        return self._match

    @property
    def context(self) -> Context:
        match = self.match
        return Context(
            self.inputs.now, match.seed, match.entropy, self.inputs.spare_seed, self.inputs.results
        )

    def emit(self, *events: Event) -> None:
        self.events += events

    def extend(self, events: Sequence[Event]) -> None:
        if events is None or isinstance(events, Event):
            raise TypeError(
                f"{type(self.rules).__name__} must return a list of events, not {type(events).__name__}"
            )
        self.events += events
