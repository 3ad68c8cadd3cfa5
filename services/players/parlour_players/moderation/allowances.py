"""Fixed-window limits on what is costly, counted across gateways. `PARLOUR_RATE_LIMIT=off` lifts them."""

import math
from dataclasses import dataclass

from sqlalchemy import case
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.tables import attempts
from parlour_process.caller import charged_address
from parlour_protocol.errors import Code, Refusal

_WINDOW_MS = 60_000


@dataclass(frozen=True)
class Allowance:
    """New guests are free, so an address has a limit as well as a player."""

    what: str
    for_player: int
    for_address: int

    async def take(self, connection: AsyncConnection, now: int, player: str) -> None:
        if address := charged_address.get():
            await self._count(connection, now, player, "a player", self.for_player)
            await self._count(connection, now, address, "an address", self.for_address)

    async def _count(self, connection: AsyncConnection, now: int, key: str, who: str, most: int) -> None:
        row, is_over = attempts.c, attempts.c.window_ends <= now
        first = insert(attempts).values(key=f"{self.what} {key}", used=1, window_ends=now + _WINDOW_MS)
        following = {
            "used": case((is_over, 1), else_=row.used + 1),
            "window_ends": case((is_over, first.excluded.window_ends), else_=row.window_ends),
        }
        counting = first.on_conflict_do_update(index_elements=[row.key], set_=following)
        used, ends = (await connection.execute(counting.returning(row.used, row.window_ends))).one()
        if used > most:
            message = f"Too many {self.what}: {who} may make {most} in a minute."
            raise Refusal(Code.RATE_LIMITED, message, max(1, math.ceil((ends - now) / 1000)))


REPORTS = Allowance("reports", for_player=60, for_address=120)
EXPORTS = Allowance("exports", for_player=6, for_address=30)
