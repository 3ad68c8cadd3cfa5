"""Replaying a span of the log, to give each game's state after each of its commands."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import structlog
from cachetools import TTLCache
from sqlalchemy import text

from parlour_engine.core.events import Recorded
from parlour_engine.core.match import Match
from parlour_engine.runtime.results.follower import Span
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.database import is_database_fault
from parlour_engine.runtime.store.history import History

log = structlog.get_logger()

# A state holds its players' names, so none is kept for long after its game's last event.
_KEPT_SECONDS = 300

_EVENTS = text(
    "SELECT stream, position, type, schema, data::text, version, (extract(epoch FROM at) * 1000)::bigint,"
    " actor, last FROM events e WHERE position > :after AND position <= :reach AND (SELECT category = 'game'"
    " AND (:unfinished OR status = 'finished') FROM streams s WHERE s.stream = e.stream)"
    " AND (CAST(:games AS text[]) IS NULL OR stream = ANY(:games)) ORDER BY position"
)


class StoredEvent(NamedTuple):
    position: int
    type: str
    schema: int
    data: str
    version: int
    at: int
    actor: str | None
    last: bool


class Played(NamedTuple):
    """A command: its last event, the state that it left, and whether it ended the game or a round."""

    event: StoredEvent
    match: Match[Any]
    has_ended: bool


class Replayer:
    """Keeps each game's state from one span to the next, so that an event costs one `evolve` and no load.

    Without `unfinished`, only games that are finished now are read.
    """

    def __init__(self, service: GameService, history: History[Match[Any]], unfinished: bool) -> None:
        self._database = service.replica.database
        self._history = history
        self._aggregate = history.aggregate
        self._plays_on = service.rules.plays_on
        self._unfinished = unfinished
        self._states: TTLCache[str, Match[Any]] = TTLCache(
            service.replica.settings.cached_games, _KEPT_SECONDS
        )
        self._reached = 0

    def forget_old_states(self) -> None:
        self._states.expire()

    async def events(self, span: Span, only: list[str] | None = None) -> Mapping[str, Sequence[StoredEvent]]:
        """Each game's events in the span, or `only` those games'."""
        # Another replica has taken a step, or a restore has brought another history.
        if span.after != self._reached:
            self._states.clear()
        self._reached = span.reach
        params = {"after": span.after, "reach": span.reach, "unfinished": self._unfinished, "games": only}
        games = defaultdict(list)
        for row in await self._database.run(_EVENTS, params) if only != [] else ():
            games[row[0]].append(StoredEvent._make(row[1:]))
        return games

    async def commands(self, game: str, events: Sequence[StoredEvent]) -> AsyncIterator[Played]:
        """Raises at the first event that cannot be read."""
        match, has_ended = await self._state(game, events[0].version - 1), False
        for event in events:
            was_over = match is not None and match.ending is not None
            match = self._evolve(match, event)
            has_ended = match.ending is not None and (has_ended or not was_over)
            if event.last:
                yield Played(event, match, has_ended)
                has_ended = False
        if match and (self._plays_on or not match.ending):
            self._states[game] = match

    async def _state(self, game: str, version: int) -> Match[Any] | None:
        kept = self._states.pop(game, None)
        if kept and kept.version == version:
            return kept
        loaded = await self._history.load(game, version) if version else None
        return loaded.state if loaded else None

    def _evolve(self, match: Match[Any] | None, stored: StoredEvent) -> Match[Any]:
        _, name, schema, data, version, at, actor, last = stored
        event = self._aggregate.codec.decode(name, schema, data)
        return self._aggregate.evolve(match, Recorded(event, version, at, actor, last))


@contextmanager
def skipping_faults(game: str, span: Span) -> Iterator[None]:
    """One broken game must not stop the others. The database's faults are raised."""
    try:
        yield
    except Exception as error:
        if is_database_fault(error):
            raise
        log.exception(f"a game could not be read for its {span.name}", game=game)
