"""What can still be known of a game that cannot be replayed."""

from contextlib import suppress
from typing import Any

from sqlalchemy import text

from parlour_engine.core import match_events as e
from parlour_engine.core.aggregate import Aggregate, fold
from parlour_engine.core.events import Data, Recorded, UnreadableEvent
from parlour_engine.core.match import Match
from parlour_engine.runtime.results import lines
from parlour_engine.runtime.store.database import Database
from parlour_protocol.results import ResultSeat

_TYPES = [kind.__name__ for kind in e.PUBLIC_FIELDS if kind not in (e.ChatSaid, e.SeedRenewed)]
_EVENTS = text(
    "SELECT type, schema, data::text, version FROM events"
    " WHERE stream = :stream AND type = ANY(:types) ORDER BY version"
)
_LISTED = text("SELECT players, summary FROM streams WHERE stream = :stream")


async def salvage(
    database: Database, aggregate: Aggregate[Match[Any]], game: str
) -> tuple[list[ResultSeat], Data | None]:
    """The seats and the metadata of a game that was closed with no winner.

    The engine's own events are enough for both. Failing those, the index has the seats, but not who left.
    """
    rows, records = await database.run(_EVENTS, {"stream": game, "types": _TYPES}), []
    for name, schema, data, version in rows:
        with suppress(UnreadableEvent):
            records.append(Recorded(aggregate.codec.decode(name, schema, data), version, 0, None, last=True))
    metadata = next(
        (it.event.metadata for it in records if isinstance(it.event, e.GameArrangedByBackend)), None
    )
    if len(records) == len(rows):
        with suppress(Exception):
            return lines.seats(fold(aggregate, None, records), winners=()), metadata
    [(players, summary)] = await database.run(_LISTED, {"stream": game})
    people = iter(players)
    return [
        ResultSeat(
            seat=seat["seat"],
            player_id=None if seat["bot"] else next(people, None),
            bot=seat["bot"],
            won=False,
            left=False,
        )
        for seat in summary.get("seats", ())
    ], metadata
