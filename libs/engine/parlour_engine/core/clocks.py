"""When something falls due in a game. All of it follows from the state, so it is stored with the events."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from parlour_engine.core import quick_match
from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_protocol.games import Command

ABANDONED_AFTER_MS = 5 * 60 * 1000
ABANDONED_WITHOUT_CLOCK_AFTER_MS = 30 * 24 * 60 * 60 * 1000


class Due(Struct, frozen=True):
    """Something that will happen at a time, unless a command comes first."""

    at: int
    what: Literal["timer", "bot", "turn", "grace", "start", "abandonment"]
    seat: int = -1
    default: Command | None = None

    @property
    def costs_a_player(self) -> bool:
        """Whether this is held after an outage. The server's own steps harm no player, and are not held."""
        return self.what not in ("timer", "bot")


def schedule(rules: Rules[Any, Any], match: Match[Any]) -> Iterator[Due]:
    if match.status == "playing" and (at := rules.timer(match.game)) is not None:
        yield Due(at, "timer")
    moves = _moves_due(rules, match)
    yield from moves
    if not match.keeps_presence:
        return
    people = match.people
    for number, seat in people.items():
        # A seat with a grace period needs a socket, even if its gateway died before it could report one.
        if seat.grace_ms is not None and not seat.gateways:
            yield Due((seat.dropped_at or seat.joined_at) + seat.grace_ms, "grace", number)
        elif match.is_matching and not seat.gateways:
            yield Due(quick_match.seat_kept_until(match, seat), "grace", number)
    if (at := quick_match.starts_at(match)) is not None:
        yield Due(at, "start")
    if not any(seat.gateways for seat in people.values()):
        turns = [due for due in moves if due.what == "turn"]
        yield Due(_abandoned_at(match, len(people), turns), "abandonment")


def _moves_due(rules: Rules[Any, Any], match: Match[Any]) -> list[Due]:
    """For each seat that is waited for, when its bot moves or its clock runs out."""
    settings, dues = match.settings, []
    for wait in rules.waits(match.game) if match.status == "playing" else ():
        seat = match.seats[wait.seat]
        if seat.is_played_by_bot:
            dues.append(Due(match.moved_at + settings.bot_delay_ms, "bot", wait.seat))
        elif settings.turn_ms:
            at = max(wait.since, seat.resumed_at) + settings.turn_ms
            dues.append(Due(at, "turn", wait.seat, wait.default))
    return dues


def _abandoned_at(match: Match[Any], people: int, turns: list[Due]) -> int:
    """Not before every person has had the time for a turn, nor while a clock is running."""
    turn_ms = match.settings.turn_ms
    # With no clock a person may come back in a week; but not if they have all given up their seats.
    if people and not turn_ms:
        return match.attended_at + ABANDONED_WITHOUT_CLOCK_AFTER_MS
    at = match.attended_at + max(ABANDONED_AFTER_MS, people * turn_ms)
    # A clock that ends in a default move brings no bot in, so new ones could follow it for ever.
    return max([at, *(turn.at for turn in turns if not turn.default or turn.at - turn_ms < at)])


def abandonment_in_format_1(match: Match[Any]) -> Iterator[Due]:
    """For verifying: format 1 abandoned a game after five minutes, however long its clock was."""
    if match.keeps_presence and match.settings.turn_ms and not any(s.gateways for s in match.seats.values()):
        yield Due(match.attended_at + ABANDONED_AFTER_MS, "abandonment")


def turn_deadline(rules: Rules[Any, Any], match: Match[Any]) -> int | None:
    """When the next person runs out of time."""
    if not match.settings.turn_ms:
        return None
    return min([due.at for due in _moves_due(rules, match) if due.what == "turn"], default=None)
