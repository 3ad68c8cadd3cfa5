"""Keeping erased text out of an import, since an export may be older than the erasure."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Raw
from msgspec.structs import replace
from sqlalchemy import text

from parlour_engine.core.lines import Line
from parlour_engine.core.match_events import GameCreated
from parlour_engine.core.personal import NamedIn, PersonalText, Stored, overwrite, rematch_author
from parlour_engine.runtime.store.database import Database

_HAS_ERASURES = text("SELECT 1 FROM erased_authors LIMIT 1")
_OVERWRITTEN = text(
    "SELECT position, data::text FROM events JOIN erased_events USING (position)"
    " WHERE position BETWEEN :first AND :last"
)
_EARLIER = text(
    "SELECT stream, type, actor, data::text FROM events"
    " WHERE stream = ANY(:streams) AND position < :first AND type = ANY(:types) ORDER BY position"
)
_ERASED = text("SELECT author, player FROM erased_authors WHERE author = ANY(:authors)")
_ADD_AUTHOR = text("INSERT INTO erased_authors VALUES (:author, :player) ON CONFLICT DO NOTHING")


async def without_erased_text(database: Database, personal: PersonalText, lines: list[Line]) -> list[Line]:
    """A line that erasure has changed takes the stored data. Any other loses erased authors' text."""
    if not lines or not await database.run(_HAS_ERASURES):
        return lines
    span = {"first": lines[0].position, "last": lines[-1].position}
    data = await _overwritten_now(database, personal, lines) | dict(await database.run(_OVERWRITTEN, span))
    return [
        replace(line, data=Raw(data[line.position].encode())) if line.position in data else line
        for line in lines
    ]


async def _overwritten_now(
    database: Database, personal: PersonalText, lines: Sequence[Line]
) -> dict[int, str]:
    streams: dict[str, dict[int, Stored]] = defaultdict(dict)
    for line in lines:
        streams[line.stream][line.position] = Stored(
            line.type, line.actor, bytes(line.data).decode(), line.last
        )
    named: dict[str, dict[NamedIn, str | None]] = defaultdict(dict)
    earlier = {"streams": [*streams], "first": lines[0].position, "types": [*personal.naming_types]}
    for stream, *event in await database.run(_EARLIER, earlier):
        personal.marks([Stored(*event)], (), named[stream])
    authors = personal.authors(event for events in streams.values() for event in events.values())
    authors.update(author for each in named.values() for author in each.values() if author)
    erased = dict(await database.run(_ERASED, {"authors": [*authors]}))

    data: dict[int, str] = {}
    for stream, events in streams.items():
        first = next(iter(events.values()))
        if first.type == GameCreated.__name__:
            for author in personal.authors([first]) & erased.keys():
                erased[rematch_author(stream)] = player = erased[author]
                await database.run(_ADD_AUTHOR, {"author": rematch_author(stream), "player": player})
        marked = zip(events.items(), personal.marks(events.values(), erased, named[stream]), strict=True)
        data |= {position: overwrite(event.data, marks) for (position, event), marks in marked if marks}
    return data
