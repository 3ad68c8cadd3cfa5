"""Barring an erased player's text from the log, and finding the streams that already hold some.

It reads through the log, since an index of authors would cost every append.
"""

import time

from sqlalchemy import text

from parlour_engine.core.match_events import GameCreated
from parlour_engine.core.personal import PersonalText, Stored, rematch_author
from parlour_engine.runtime.replica import Replica

_STEP_POSITIONS = 50_000

# With the lock on appends, so that each one is either committed before this or sees it.
_BAR = text(
    "WITH locked AS (SELECT pg_advisory_xact_lock(hashtext('append ' || current_schema)))"
    " INSERT INTO erased_authors SELECT author, :player FROM locked, unnest(CAST(:authors AS text[])) author"
    " ON CONFLICT DO NOTHING"
)
_BEGIN = text("INSERT INTO erasures VALUES (:player) ON CONFLICT DO NOTHING")
_PROGRESS = text(
    "SELECT searched, ARRAY(SELECT author FROM erased_authors WHERE player = :player)"
    " FROM erasures WHERE player = :player"
)
_CANDIDATES = text(
    "SELECT stream, type, actor, data::text FROM events"
    " WHERE position > :after AND position <= :reach AND type = ANY(:types) AND (actor = :player"
    "  OR strpos(data::text, :player) > 0 OR (type = 'GameCreated' AND data ->> 'rematchOf' IS NOT NULL))"
    " ORDER BY position"
)
_FOUND = text(
    "WITH found AS (INSERT INTO erasure_streams SELECT :player, unnest(CAST(:streams AS text[]))"
    " ON CONFLICT DO NOTHING)"
    " UPDATE erasures SET searched = greatest(searched, :reach) WHERE player = :player"
)


async def search(replica: Replica, personal: PersonalText, player: str, until: float) -> bool:
    """Whether it has reached the log's end. It stops soon after the time `until`."""
    database, who = replica.database, {"player": player}
    if not (progress := await database.run(_PROGRESS, who)):
        await database.run(_BAR, who | {"authors": [player]})
        await database.run(_BEGIN, who)
    after, barred = (progress[0][0], {*progress[0][1]}) if progress else (0, {player})
    while True:
        ahead = await replica.feed.ahead(after, _STEP_POSITIONS)
        span = {"after": after, "reach": ahead.reach, "types": [*personal.signed_types]}
        streams, authors = set(), set(barred)
        for stream, *stored in await database.run(_CANDIDATES, who | span):
            if personal.authors([event := Stored(*stored)]) & authors:
                streams.add(stream)
                authors.update([rematch_author(stream)] if event.type == GameCreated.__name__ else ())
        if newly_barred := authors - barred:
            await database.run(_BAR, who | {"authors": [*newly_barred]})
        await database.run(_FOUND, who | {"streams": [*streams], "reach": ahead.reach})
        # A rematch may have been opened just before it was barred, so the end is then looked at again.
        if ahead.reach >= ahead.end and not newly_barred:
            return True
        if time.monotonic() > until:
            return False
        after, barred = ahead.reach, authors
