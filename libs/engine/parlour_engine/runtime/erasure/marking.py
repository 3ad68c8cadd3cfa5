"""Marking the strings of one stream that the erasing login is to overwrite."""

import asyncio
import json
from collections.abc import Collection

from sqlalchemy import text

from parlour_engine.core.personal import NamedIn, PersonalText, Stored
from parlour_engine.runtime.replica import Replica
from parlour_protocol.wire import MAX_VERSION

_EVENTS = text(
    "SELECT position, type, actor, CASE WHEN type = ANY(:types) THEN data::text END, last FROM events"
    " WHERE stream = :stream AND version > :after AND version <= :through ORDER BY version"
)
_MARK = text(
    "INSERT INTO erased_events (position, player, marks) SELECT CAST(key AS bigint), :player, value"
    " FROM jsonb_each(CAST(CAST(:marks AS text) AS jsonb)) ORDER BY 1"
    " ON CONFLICT (position, player) DO UPDATE SET marks = excluded.marks, is_published = true"
)


async def mark(
    replica: Replica, personal: PersonalText, stream: str, player: str, authors: Collection[str]
) -> bool:
    """Whether the stream still holds any text of these authors. It is read in pages of whole commands."""
    history = replica.repositories[0].history
    named: dict[NamedIn, str | None] = {}
    after, has_text = 0, False
    while after < MAX_VERSION:
        page_end = await history.page_end(stream, after, MAX_VERSION)
        through = await history.command_end(stream, page_end) or MAX_VERSION
        page = {"stream": stream, "after": after, "through": through, "types": [*personal.types]}
        events = {position: Stored(*rest) for position, *rest in await replica.database.run(_EVENTS, page)}
        # A large board takes a while, and moves must not wait for it.
        marks = await asyncio.to_thread(personal.marks, events.values(), authors, named)
        if found := {position: each for position, each in zip(events, marks, strict=True) if each}:
            await replica.database.run(_MARK, {"player": player, "marks": json.dumps(found)})
            has_text = True
        after = through
    return has_text
