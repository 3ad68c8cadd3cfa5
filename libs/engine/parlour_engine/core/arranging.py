"""Opening a game whose seats a backend has chosen."""

from collections.abc import Sequence
from typing import Any

from parlour_engine.core import lobby
from parlour_engine.core import match_events as e
from parlour_engine.core.commands import has_bots
from parlour_engine.core.events import Data
from parlour_engine.core.pending import PendingEvents
from parlour_engine.core.seats import bot_name
from parlour_protocol.errors import Code, Refusal
from parlour_protocol.matches import Entrant


def seat_all(pending: PendingEvents[Any], seats: Sequence[Entrant | None], metadata: Data | None) -> None:
    """Fill a new game's seats in order, with a bot for each None, and begin play."""
    seating = pending.match.settings.seating
    least = seating.most if seating.starts == "full" else seating.least
    if not least <= len(seats) <= seating.most:
        wanted = str(least) if least == seating.most else f"{least} to {seating.most}"
        raise Refusal(
            Code.VALIDATION_ERROR, f"With these options, seats must list {wanted}, not {len(seats)}."
        )
    if None in seats and not has_bots(pending.rules):
        raise Refusal(Code.VALIDATION_ERROR, "This kind of game has no bots.")
    for number, person in enumerate(seats):
        if person is None:
            pending.emit(e.BotAdded(number, bot_name(number)))
        else:
            pending.emit(e.PlayerJoined(number, person.id, person.name, None, None, forfeits=False))
    unnamed = tuple(number for number, person in enumerate(seats) if person and not person.is_name_known)
    pending.emit(e.GameArrangedByBackend(metadata, unnamed))
    lobby.begin(pending)
