"""Keeping a service's projections up with its log, and rebuilding them beside the live ones."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import structlog
from sqlalchemy import text

from parlour_engine.core.match import Match
from parlour_engine.core.projection import Best, Projection, Tally
from parlour_engine.runtime import metrics
from parlour_engine.runtime.background.occasions import Occasions, skipping_faults
from parlour_engine.runtime.replica import Replica
from parlour_engine.runtime.store.database import is_outage
from parlour_engine.runtime.store.history import History
from parlour_engine.runtime.store.leases import Lease
from parlour_protocol.log import ProjectionStatus

log = structlog.get_logger()

POLL_SECONDS = 1
# Bounds how long one step keeps the event loop from moves.
_STEP_POSITIONS = 2_000

_GENERATIONS = text("SELECT generation, position, live FROM generations ORDER BY generation")
# The counts move only together with the cursor, so a step that is run twice counts once.
_STEP = text(
    """
    WITH moved AS (
        UPDATE generations SET position = :reach WHERE generation = :generation AND position = :after
        RETURNING generation
    ), tallied AS (
        INSERT INTO tallies SELECT moved.generation, t.* FROM moved,
            json_to_recordset(CAST(CAST(:tallies AS text) AS json))
            AS t(projection text, scope text, key text, amount numeric)
        ON CONFLICT (generation, projection, scope, key) DO UPDATE SET total = tallies.total + excluded.total
    )
    INSERT INTO bests SELECT moved.generation, b.* FROM moved,
        json_to_recordset(CAST(CAST(:bests AS text) AS json))
        AS b(projection text, scope text, key text, score bigint, position bigint, detail json)
    ON CONFLICT (generation, projection, scope, key) DO UPDATE
    SET (score, position, detail) = (excluded.score, excluded.position, excluded.detail)
    WHERE excluded.score < bests.score
    """
)
_BEGIN_REBUILD = text(
    "INSERT INTO generations SELECT generation + 1, 0, false FROM generations WHERE live"
    " ON CONFLICT DO NOTHING"
)
_TAKE_OVER = text(
    "WITH promoted AS (UPDATE generations SET live = true WHERE generation = :generation"
    " RETURNING generation) DELETE FROM generations WHERE generation < (SELECT generation FROM promoted)"
)


class _Counts(NamedTuple):
    """What the projection made of one event."""

    position: int
    game: str
    counted: Sequence[Tally | Best]


class Projector:
    """A generation is one set of counts with its position in the log. A rebuild fills a second one."""

    def __init__(
        self, projection: Projection, history: History[Match[Any]], replica: Replica, plays_on: bool
    ) -> None:
        self._projection = projection
        self._occasions = Occasions(projection, history, replica.database, plays_on)
        self._database = replica.database
        self._feed = replica.feed
        self._lease = Lease(replica.database, "projections", replica.nats.id)

    async def status(self) -> ProjectionStatus:
        positions = {live: position for _, position, live in await self._database.run(_GENERATIONS)}
        return ProjectionStatus(
            position=positions[True], end=await self._feed.end(), rebuilding=positions.get(False)
        )

    async def measure_lag(self) -> None:
        metrics.PROJECTION_LAG.set(await self._feed.age_after((await self.status()).position))

    async def rebuild(self) -> ProjectionStatus:
        await self._database.run(_BEGIN_REBUILD)
        return await self.status()

    async def run(self) -> None:
        """Count until every generation has read all that was in the log when this began."""
        end, is_behind = await self._feed.end(), True
        while is_behind and await self._lease.hold():
            is_behind, generations = False, await self._database.run(_GENERATIONS)
            for generation, position, live in generations:
                if not live and position >= generations[0].position:
                    await self._database.run(_TAKE_OVER, {"generation": generation})
                elif position < end or not live:
                    is_behind = True
                    await self._step(generation, position)

    async def _step(self, generation: int, after: int) -> None:
        reach = (await self._feed.ahead(after, _STEP_POSITIONS)).reach
        counts: list[_Counts] = []
        for position, occasion in await self._occasions.between(after, reach):
            with skipping_faults(occasion.game):
                counts.append(_Counts(position, occasion.game, [*self._projection.count(occasion)]))
        await self._store(generation, after, reach, counts)

    async def _store(self, generation: int, after: int, reach: int, counts: Sequence[_Counts]) -> None:
        """If they cannot be stored, halving finds the event whose counts are at fault, and leaves it out."""
        try:
            moved = {"generation": generation, "after": after, "reach": reach}
            await self._database.run(_STEP, moved | _summed(counts))
        except Exception as error:
            positions = sorted({each.position for each in counts})
            if is_outage(error) or not positions:
                raise
            if len(positions) == 1:
                await self._store(generation, after, reach, ())
                log.exception("an event was left out of the projections", game=counts[0].game)
                return
            middle = positions[len(positions) // 2 - 1]
            await self._store(generation, after, middle, [each for each in counts if each.position <= middle])
            await self._store(generation, middle, reach, [each for each in counts if each.position > middle])


def _summed(counts: Sequence[_Counts]) -> dict[str, str]:
    totals: Counter[tuple[str, str, str]] = Counter()
    bests: dict[tuple[str, str, str], dict[str, Any]] = {}
    for position, _, counted in counts:
        for each in counted:
            key = (each.projection, each.scope, each.key)
            if isinstance(each, Tally):
                totals[key] += each.amount
            elif key not in bests or each.score < bests[key]["score"]:
                bests[key] = _row(each, position)
    tallies = [Tally(*key, amount) for key, amount in totals.items()]
    return {"tallies": _json(tallies), "bests": _json([*bests.values()])}


def _row(best: Best, position: int) -> dict[str, Any]:
    return msgspec.structs.asdict(best) | {"position": position}


def _json(rows: object) -> str:
    return msgspec.json.encode(rows).decode()
