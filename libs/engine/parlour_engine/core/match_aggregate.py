"""A game as an aggregate: its rules, adapted to what the event store needs."""

from typing import Any, Generic, TypeVar

from parlour_engine.core import clocks, match_events, quick_match, views
from parlour_engine.core.aggregate import StreamSummary
from parlour_engine.core.events import Codec, Recorded
from parlour_engine.core.match import Match, evolve
from parlour_engine.core.rules import Rules

S = TypeVar("S")


class MatchAggregate(Generic[S]):
    category = "game"

    def __init__(self, rules: Rules[S, Any]) -> None:
        self.rules = rules
        self.codec = Codec([*match_events.PUBLIC_FIELDS, *rules.events], rules.upcasters)
        self.state_type: Any = Match[rules.state_type]  # type: ignore[name-defined]
        self.revision = rules.revision

    def evolve(self, state: Match[S] | None, record: Recorded) -> Match[S]:
        return evolve(self.rules, state, record)

    def summarise(self, state: Match[S]) -> StreamSummary:
        settings, people = state.settings, state.people.values()
        wake_at = deadline_at = None
        for due in clocks.schedule(self.rules, state):
            if due.costs_a_player:
                deadline_at = due.at if deadline_at is None else min(deadline_at, due.at)
            else:
                wake_at = due.at if wake_at is None else min(wake_at, due.at)
        return StreamSummary(
            status=state.status,
            listed=settings.public and not state.holds and not quick_match.is_deserted(state),
            players=[seat.player for seat in people if seat.player],
            # Format 1 fails on any other field here.
            summary={"seats": views.seats(state), "options": settings.options},
            gateways=sorted({g for seat in people for g in seat.gateways}) if state.keeps_presence else (),
            match_key=quick_match.index_key(state),
            wake_at=wake_at,
            deadline_at=deadline_at,
        )
