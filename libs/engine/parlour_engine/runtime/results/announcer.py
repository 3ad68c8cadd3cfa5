"""Filling the outbox of webhooks from the log."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import text

from parlour_engine.core.match import Match
from parlour_engine.core.rules import Rules
from parlour_engine.runtime.results import lines
from parlour_engine.runtime.results.follower import MOVED, Follower, Span
from parlour_engine.runtime.results.replayer import Replayer, StoredEvent, skipping_faults
from parlour_engine.runtime.results.table import RESULTS
from parlour_engine.runtime.service import GameService
from parlour_engine.runtime.store.history import History
from parlour_protocol.results import GAME_FINISHED, TURN_WAITING

_ANNOUNCED = text("SELECT stream, seats FROM announced_turns WHERE stream = ANY(:games)")
# An id follows from the log alone, so it is the same after a restore.
_STORE = text(
    f"""
    {MOVED}, changed AS (
        SELECT a.* FROM moved, json_to_recordset(CAST(CAST(:announced AS text) AS json))
            AS a(stream text, seats integer[])
    ), forgotten AS (
        DELETE FROM announced_turns WHERE stream = ANY(ARRAY(SELECT stream FROM changed WHERE seats = '{{}}'))
    ), remembered AS (
        INSERT INTO announced_turns SELECT * FROM changed WHERE seats <> '{{}}'
        ON CONFLICT (stream) DO UPDATE SET seats = excluded.seats
    )
    INSERT INTO webhooks (id, type, at, data, due_at) SELECT w.*, least(w.at, :now) FROM moved, (
        SELECT concat_ws('_', 'finished', CAST(:kind AS text), stream, position), '{GAME_FINISHED}', at, line
        FROM results WHERE position > :after AND position <= :reach
        UNION ALL
        SELECT concat_ws('_', 'turn', CAST(:kind AS text), stream, position, seat), '{TURN_WAITING}', at, data
        FROM json_to_recordset(CAST(CAST(:turns AS text) AS json))
            AS t(stream text, position bigint, seat integer, at bigint, data text)
    ) w WHERE w.at > :oldest ON CONFLICT DO NOTHING
    """
)


class Announcer:
    """Queues `game.finished` for each result, and `turn.waiting` once for each turn of a person who is away.

    A turn lasts for as long as the game waits for that seat with no break.
    """

    def __init__(self, service: GameService, history: History[Match[Any]]) -> None:
        self.follower = Follower(service.replica, "webhooks", leader=RESULTS)
        self._rules = service.rules
        self._database = service.replica.database
        self._give_up_ms = round(service.replica.settings.webhook_give_up_seconds * 1000)
        self._replayer = Replayer(service, history, unfinished=True)
        self._has_turns = type(service.rules).waits is not Rules.waits

    async def follow(self) -> None:
        self._replayer.forget_old_states()
        async for span in self.follower.spans():
            await self._step(span)

    async def _step(self, span: Span) -> None:
        games = await self._replayer.events(span) if self._has_turns else {}
        rows = await self._database.run(_ANNOUNCED, {"games": [*games]}) if games else ()
        before = {game: set(seats) for game, seats in rows}
        turns, changed = [], []
        for game, events in games.items():
            await self.follower.give_way()
            announced = before.get(game, set()).copy()
            turns += await self._turns(span, game, events, announced)
            if announced != before.get(game, set()):
                changed.append({"stream": game, "seats": announced})
        now = self._database.clock.now()
        await self._database.run(
            _STORE,
            {
                **span._asdict(),
                "kind": self._rules.kind,
                "now": now,
                "oldest": now - self._give_up_ms,
                "turns": msgspec.json.encode(turns).decode(),
                "announced": msgspec.json.encode(changed).decode(),
            },
        )

    async def _turns(
        self, span: Span, game: str, events: Sequence[StoredEvent], announced: set[int]
    ) -> list[dict[str, Any]]:
        """The turns to announce. It keeps `announced` up to date."""
        turns = []
        with skipping_faults(game, span):
            async for event, match, _ in self._replayer.commands(game, events):
                awaited = lines.awaited_people(self._rules, match)
                announced &= awaited
                for seat in awaited - announced:
                    if not match.seats[seat].gateways:
                        data = lines.waiting_turn(self._rules, match, seat, event.position).to_json().decode()
                        place = {"stream": game, "position": event.position, "seat": seat}
                        turns.append(place | {"at": event.at, "data": data})
                        announced.add(seat)
        return turns
