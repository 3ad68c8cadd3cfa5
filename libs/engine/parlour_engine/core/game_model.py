"""A game's rules, presented to the event store."""

import hashlib
from typing import Any, Generic, TypeVar

import msgspec

from parlour_engine.core import clocks, sights, table_events
from parlour_engine.core.events import Codec, Data, Recorded
from parlour_engine.core.model import Entry
from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table, evolve

S = TypeVar("S")


class GameModel(Generic[S]):
    category = "game"

    def __init__(self, rules: Rules[S, Any]) -> None:
        self.rules = rules
        self.codec = Codec([*table_events.PUBLIC_FIELDS, *rules.events], rules.upcasters)
        self.state_type: Any = Table[rules.state_type]  # type: ignore[name-defined]
        self.revision = rules.revision

    def evolve(self, state: Table[S] | None, record: Recorded) -> Table[S]:
        return evolve(self.rules, state, record)

    def entry(self, state: Table[S]) -> Entry:
        terms, people = state.terms, state.people.values()
        wake_at = deadline_at = None
        for due in clocks.schedule(self.rules, state):
            if due.costs_a_player:
                deadline_at = due.at if deadline_at is None else min(deadline_at, due.at)
            else:
                wake_at = due.at if wake_at is None else min(wake_at, due.at)
        # A rematch is kept for those who were there.
        is_open = terms.public and not terms.is_rematch and state.is_joinable
        return Entry(
            status=state.status,
            listed=terms.public,
            players=[seat.player for seat in people if seat.player],
            summary={"seats": sights.seats(state), "options": terms.options},
            gateways=sorted({g for seat in people for g in seat.gateways}) if state.keeps_presence else (),
            match_key=match_key(terms.options) if is_open and all(s.connected for s in people) else None,
            wake_at=wake_at,
            deadline_at=deadline_at,
        )


def match_key(options: Data) -> str:
    """Equal for the games that one quick match may choose between."""
    return hashlib.sha256(msgspec.json.encode(options, order="sorted")).hexdigest()[:32]
