"""Who may ask for a rematch, and who sits where in it."""

from typing import Any

from msgspec import Struct

from parlour_engine.core.match import Match
from parlour_engine.core.seats import Hold
from parlour_protocol.games import Join


class Reunion(Struct, frozen=True):
    """A rematch of the game `of`: its creator's seat, and those held for the others."""

    of: str
    seat: int = 0
    holds: dict[int, Hold] = {}


def reunion(ended: Match[Any], asker: int) -> Reunion:
    """The bots' seats are left free. So are all those of a game that stays open, where none is fixed."""
    if ended.settings.seating.starts == "open":
        return Reunion(ended.id)
    others = {
        n: Hold(seat.player, seat.name) for n, seat in ended.seats.items() if seat.player and n != asker
    }
    return Reunion(ended.id, asker, others)


def has_closed(rematch: Match[Any]) -> bool:
    """Whether it ended unplayed, so that another may be opened."""
    return rematch.abandoned and not rematch.started


def join_command(rematch: Match[Any], player: str, old_seat: int) -> Join:
    """Someone whose seat is no longer held still gets it back, if it is free."""
    is_new = rematch.seat_of(player) is None and rematch.seat_held_for(player) is None
    return Join(seat=old_seat) if is_new and rematch.is_free(old_seat) else Join()
