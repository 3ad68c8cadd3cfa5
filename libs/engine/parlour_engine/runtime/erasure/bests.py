"""Counting again the best scores that were made in an erased player's games, since they may quote a name."""

import msgspec
from sqlalchemy import text

from parlour_engine.core.projection import Best
from parlour_engine.runtime.background.occasions import Occasions, skipping_faults
from parlour_engine.runtime.service import GameService

# Until every generation has passed the overwrite, a step that read the old text may yet be stored.
_IS_BEHIND = text(
    "SELECT 1 FROM erasures WHERE player = :player"
    " AND overwritten_at > (SELECT min(position) FROM generations)"
)
_BESTS = text(
    "SELECT DISTINCT position FROM bests JOIN events USING (position) JOIN erasure_streams USING (stream)"
    " WHERE player = :player"
)
_RENEW = text(
    "UPDATE bests SET detail = CAST(CAST(:detail AS text) AS json)"
    " WHERE (projection, scope, key, position) = (:projection, :scope, :key, :position)"
    " AND generation IN (SELECT generation FROM generations)"
)
_DROP = text("DELETE FROM bests WHERE position = :position")


async def recount(service: GameService, player: str) -> bool:
    """False while it must wait for the projector. A score that cannot be counted again is dropped."""
    database, history = service.replica.database, service.replica.repositories[0].history
    if await database.run(_IS_BEHIND, {"player": player}):
        return False
    occasions = Occasions(service.projection, history, database, service.rules.plays_on)
    for (position,) in await database.run(_BESTS, {"player": player}):
        counted: list[Best] = []
        for _, occasion in await occasions.between(position - 1, position):
            with skipping_faults(occasion.game):
                counted += (each for each in service.projection.count(occasion) if isinstance(each, Best))
        for best in counted:
            row = {"projection": best.projection, "scope": best.scope, "key": best.key, "position": position}
            await database.run(_RENEW, row | {"detail": msgspec.json.encode(best.detail).decode()})
        if not counted:
            await database.run(_DROP, {"position": position})
    return True
