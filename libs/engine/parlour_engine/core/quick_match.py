"""A quick match's lobby, which has strangers in it: who is still there, and when it starts by itself."""

import hashlib
from typing import Any

import msgspec

from parlour_engine.core.events import Data
from parlour_engine.core.match import Match
from parlour_engine.core.seats import Seat

# With no socket and no sign of life for this long, or for a turn if that is longer, a player loses the seat.
AWAY_MS = 60_000
# A request from a player with no socket is recorded as a sign of life at most this often.
CHECK_IN_MS = 20_000
# It starts this long after enough are ready. Each newcomer is given as long to get ready, up to the limit.
COUNTDOWN_MS, LONGEST_COUNTDOWN_MS = 20_000, 55_000


def key_of(options: Data) -> str:
    """Equal for the games that one quick match may choose between."""
    return hashlib.sha256(msgspec.json.encode(options, order="sorted")).hexdigest()[:32]


def closed_key(key: str) -> str:
    """The key of a lobby that takes no stranger now, under which its own players find it again."""
    return f"{key} closed"


def index_key(match: Match[Any]) -> str | None:
    """Quick match sends no stranger to a rematch, nor to wait for people who have gone."""
    settings = match.settings
    if match.is_matching:
        key = key_of(settings.options)
        return key if match.is_joinable and not is_deserted(match) else closed_key(key)
    is_open = settings.public and not settings.is_rematch and match.is_joinable
    return key_of(settings.options) if is_open and not dropped(match) else None


def dropped(match: Match[Any]) -> list[int]:
    return [number for number, seat in match.seats.items() if not seat.connected]


def is_deserted(match: Match[Any]) -> bool:
    return match.is_matching and not any(seat.connected for seat in match.people.values())


def seat_kept_until(match: Match[Any], seat: Seat) -> int:
    return seat.seen_at + max(AWAY_MS, match.settings.turn_ms)


def needs_check_in(match: Match[Any], seat: Seat, now: int) -> bool:
    """Whether a request from this player should be recorded, so that they keep their seat."""
    is_on_http = seat.connected and not seat.gateways and seat.grace_ms is None
    return match.is_matching and is_on_http and now - seat.seen_at >= CHECK_IN_MS


def ready_seats(match: Match[Any]) -> dict[int, Seat]:
    """Those who would play if it started now. The host has no READY to send, so being there is enough."""
    return {n: seat for n, seat in match.seats.items() if seat.connected and (seat.ready or n == match.host)}


def starts_at(match: Match[Any]) -> int | None:
    seating = match.settings.seating
    if not (match.is_matching and seating.starts == "host"):
        return None
    ready = ready_seats(match).values()
    if len(ready) < seating.least or all(seat.is_bot for seat in ready):
        return None
    enough_at = sorted(seat.ready_at or seat.joined_at for seat in ready)[seating.least - 1]
    latest = max(enough_at, *(seat.joined_at for seat in match.seats.values()))
    return min(latest + COUNTDOWN_MS, enough_at + LONGEST_COUNTDOWN_MS)
