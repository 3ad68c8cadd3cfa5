"""When something falls due in a game. All of it follows from the state, so it is stored with the events."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from parlour_engine.core.rules import Rules
from parlour_engine.core.table import Table
from parlour_protocol.games import Command

ABANDONED_AFTER_MS = 5 * 60 * 1000
ABANDONED_WITHOUT_CLOCK_AFTER_MS = 30 * 24 * 60 * 60 * 1000


class Due(Struct, frozen=True):
    at: int
    what: Literal["timer", "bot", "turn", "grace", "abandonment"]
    seat: int = -1
    default: Command | None = None

    @property
    def costs_a_player(self) -> bool:
        """These are held after an outage. The server's own steps cost nobody anything, and are not."""
        return self.what not in ("timer", "bot")


def schedule(rules: Rules[Any, Any], table: Table[Any]) -> Iterator[Due]:
    terms = table.terms
    if table.status == "playing":
        if (at := rules.timer(table.game)) is not None:
            yield Due(at, "timer")
        for wait in rules.waits(table.game):
            seat = table.seats[wait.seat]
            if seat.is_played_by_bot:
                yield Due(table.moved_at + terms.bot_delay_ms, "bot", wait.seat)
            elif terms.turn_ms:
                yield Due(max(wait.since, seat.resumed_at) + terms.turn_ms, "turn", wait.seat, wait.default)
    if not table.keeps_presence:
        return
    people = table.people
    for number, seat in people.items():
        # Such a seat lives by its socket, even if the gateway died before it could report one.
        if seat.grace_ms is not None and not seat.gateways:
            yield Due((seat.dropped_at or seat.joined_at) + seat.grace_ms, "grace", number)
    if not any(seat.gateways for seat in people.values()):
        # With no clock a person may come back in a week; but not if they have all given up their seats.
        is_leisurely = people and not terms.turn_ms
        patience = ABANDONED_WITHOUT_CLOCK_AFTER_MS if is_leisurely else ABANDONED_AFTER_MS
        yield Due(table.attended_at + patience, "abandonment")


def turn_deadline(rules: Rules[Any, Any], table: Table[Any]) -> int | None:
    """When the next person runs out of time."""
    if not table.terms.turn_ms:
        return None
    return min((due.at for due in schedule(rules, table) if due.what == "turn"), default=None)
