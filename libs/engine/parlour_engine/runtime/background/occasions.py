"""Reading from the log the events that a projection counts, each with its context."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

import structlog
from sqlalchemy import text

from parlour_engine.core.events import Event, Recorded, UnreadableEvent
from parlour_engine.core.match import Match
from parlour_engine.core.projection import Occasion, Projection
from parlour_engine.runtime.store.database import Database, is_database_fault
from parlour_engine.runtime.store.history import History

log = structlog.get_logger()

_EVENTS = text(
    "SELECT position, stream, type, schema, data::text, version, (extract(epoch FROM at) * 1000)::bigint,"
    " actor, last FROM events WHERE position > :after AND position <= :reach AND type = ANY(:types)"
    " ORDER BY position"
)
# The commands of each game that may have ended. A stream that is being imported is not in the index yet.
_COMMANDS = text(
    "SELECT stream, array_agg(version), array_agg(position) FROM events e"
    " WHERE position > :after AND position <= :reach AND last AND NOT EXISTS (SELECT FROM streams s"
    "  WHERE s.stream = e.stream AND (category <> 'game' OR (status <> 'finished' AND NOT :plays_on)))"
    " GROUP BY stream"
)
_OPENINGS = text(
    "SELECT stream, type, schema, data::text FROM events WHERE stream = ANY(:streams) AND version <= 2"
    " ORDER BY version"
)

# An event's position, its game, its record, and the game's state if that has been loaded.
_Found = tuple[int, str, Recorded, Match[Any] | None]


@contextmanager
def skipping_faults(game: str) -> Iterator[None]:
    """One broken game must not stop the count of all the others. The database's faults are raised."""
    try:
        yield
    except Exception as error:
        if is_database_fault(error):
            raise
        log.exception("an event was left out of the projections", game=game)


class Occasions:
    def __init__(
        self, projection: Projection, history: History[Match[Any]], database: Database, plays_on: bool
    ) -> None:
        self._projection = projection
        self._history = history
        self._decode = history.aggregate.codec.decode
        self._database = database
        self._plays_on = plays_on
        # Where the last span ended, and each game's last event in it.
        self._reached = 0
        self._last_read: dict[str, Event] = {}

    async def between(self, after: int, reach: int) -> list[tuple[int, Occasion]]:
        """Those after one position and up to another, in order, each with its own."""
        span = {"after": after, "reach": reach}
        found = await self._events(span) if self._projection.reads else []
        if self._projection.reads_endings:
            rows = await self._database.run(_COMMANDS, span | {"plays_on": self._plays_on})
            for stream, versions, positions in rows:
                with skipping_faults(stream):
                    found += await self._endings(stream, dict(zip(versions, positions, strict=True)))
        openings = await self._openings({stream for _, stream, _, _ in found})
        occasions = []
        earlier = self._last_read if after == self._reached else {}
        last_read: dict[str, Event] = {}
        for position, stream, record, match in sorted(found, key=itemgetter(0)):
            before, last_read[stream] = last_read.get(stream) or earlier.get(stream), record.event
            with skipping_faults(stream):
                table = match or await self._match(stream, record, openings[stream], before)
                occasions.append((position, Occasion(stream, record, openings[stream], table)))
        self._reached, self._last_read = reach, last_read
        return occasions

    async def _events(self, span: dict[str, int]) -> list[_Found]:
        found: list[_Found] = []
        types = [kind.__name__ for kind in self._projection.reads]
        rows = await self._database.run(_EVENTS, span | {"types": types})
        for position, stream, name, schema, data, *rest in rows:
            with skipping_faults(stream):
                found.append((position, stream, Recorded(self._decode(name, schema, data), *rest), None))
        return found

    async def _endings(self, stream: str, positions: Mapping[int, int]) -> list[_Found]:
        """Finds which commands ended the game. `positions` is by the version of each one's last event."""
        start = await self._history.load(stream, min(positions) - 1)
        match, has_ended = start.state if start else None, False
        found: list[_Found] = []
        for record in await self._history.records(stream, start.version if start else 0, max(positions)):
            was_over = match is not None and match.ending is not None
            match = self._history.aggregate.evolve(match, record)
            has_ended = match.ending is not None and (has_ended or not was_over)
            if record.last and has_ended:
                found.append((positions[record.version], stream, record, match))
                has_ended = False
        return found

    async def _openings(self, streams: Collection[str]) -> Mapping[str, Sequence[Event]]:
        openings: dict[str, list[Event]] = {stream: [] for stream in streams}
        rows = await self._database.run(_OPENINGS, {"streams": [*streams]}) if streams else ()
        for stream, *stored in rows:
            try:
                openings[stream].append(self._decode(*stored))
            except UnreadableEvent:
                openings[stream].clear()
        return openings

    async def _match(
        self, stream: str, record: Recorded, opening: Sequence[Event], previous: Event | None
    ) -> Match[Any] | None:
        if previous and not self._projection.needs_table_after(previous, record.event):
            return None
        if not self._projection.needs_table(record.event, opening):
            return None
        return await self._history.as_of(stream, await self._history.command_end(stream, record.version))
