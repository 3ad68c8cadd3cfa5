"""When something falls due in a game. All of it follows from the state, so it is stored with the events."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_protocol.games import Command

ABANDONED_AFTER_MS = 5 * 60 * 1000
ABANDONED_WITHOUT_CLOCK_AFTER_MS = 30 * 24 * 60 * 60 * 1000


class Due(Struct, frozen=True):
    """Something that will happen at a time, unless a command comes first."""

    at: int
    what: Literal["timer", "bot", "turn", "grace", "abandonment"]
    seat: int = -1
    default: Command | None = None

    @property
    def costs_a_player(self) -> bool:
        """Whether this is held after an outage. The server's own steps harm no player, and are not held."""
        return self.what not in ("timer", "bot")


def schedule(rules: Rules[Any, Any], match: Match[Any]) -> Iterator[Due]:
    settings = match.settings
    if match.status == "playing":
        if (at := rules.timer(match.game)) is not None:
            yield Due(at, "timer")
        for wait in rules.waits(match.game):
            seat = match.seats[wait.seat]
            if seat.is_played_by_bot:
                yield Due(match.moved_at + settings.bot_delay_ms, "bot", wait.seat)
            elif settings.turn_ms:
                yield Due(
                    max(wait.since, seat.resumed_at) + settings.turn_ms, "turn", wait.seat, wait.default
                )
    if not match.keeps_presence:
        return
    people = match.people
    for number, seat in people.items():
        # A seat with a grace period needs a socket, even if its gateway died before it could report one.
        if seat.grace_ms is not None and not seat.gateways:
            yield Due((seat.dropped_at or seat.joined_at) + seat.grace_ms, "grace", number)
    if not any(seat.gateways for seat in people.values()):
        # With no clock a person may come back in a week; but not if they have all given up their seats.
        may_return = people and not settings.turn_ms
        timeout = ABANDONED_WITHOUT_CLOCK_AFTER_MS if may_return else ABANDONED_AFTER_MS
        yield Due(match.attended_at + timeout, "abandonment")


def turn_deadline(rules: Rules[Any, Any], match: Match[Any]) -> int | None:
    """When the next person runs out of time."""
    if not match.settings.turn_ms:
        return None
    return min((due.at for due in schedule(rules, match) if due.what == "turn"), default=None)
