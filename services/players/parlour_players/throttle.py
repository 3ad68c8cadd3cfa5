"""Limits on wrong passwords and on sign-ups. They are counted in Postgres, and so across all processes."""

import asyncio
import hashlib
import math
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from cachetools import TTLCache
from sqlalchemy import bindparam, case, delete, update
from sqlalchemy.dialects.postgresql import insert

from parlour_players.database import Database
from parlour_players.settings import PlayersSettings
from parlour_players.tables import attempts
from parlour_process.metrics import DROPPED
from parlour_protocol.errors import Code, Refusal

T = TypeVar("T")
# How many attempts a window allows, by the key under which they are counted.
Limits = Mapping[str, int]
# Called when an attempt's turn comes. It may refuse the attempt, before that has cost Postgres anything.
Gate = Callable[[], None]

_IS_OVER = attempts.c.window_ends <= bindparam("now")
_COUNT = (
    insert(attempts)
    .values(key=bindparam("counted"), used=1, window_ends=bindparam("ends"))
    .on_conflict_do_update(
        index_elements=[attempts.c.key],
        set_={
            "used": case((_IS_OVER, 1), else_=attempts.c.used + 1),
            "window_ends": case((_IS_OVER, bindparam("ends")), else_=attempts.c.window_ends),
        },
    )
    .returning(attempts.c.used, attempts.c.window_ends)
)
_GIVE_BACK = (
    update(attempts)
    .where(attempts.c.key == bindparam("counted"), attempts.c.used > 0)
    .values(used=attempts.c.used - 1)
)


class Throttle:
    """Fixed windows. A refused attempt is not counted, so asking again never lengthens the wait."""

    def __init__(self, database: Database, settings: PlayersSettings) -> None:
        self._database = database
        self._settings = settings
        # A flood takes one connection, and once a key is used up, asks Postgres about it once a second.
        self._counting = asyncio.Lock()
        self._used_up: TTLCache[str, int] = TTLCache(10_000, ttl=1)

    def on_passwords(self, username: str, address: str) -> Limits:
        """One address gets half of an account's allowance, so it cannot keep the owner out."""
        most = self._settings.account_failures
        account = {_key("account", username): most, _key("pair", username, address): most // 2}
        return {**account, **self.on_codes(address)}

    def on_codes(self, address: str) -> Limits:
        """Nobody can guess a recovery code, so it opens an account however many others are trying to."""
        return self._on_address("failures", address, self._settings.address_failures)

    def on_sign_ups(self, address: str) -> Limits:
        return self._on_address("sign-ups", address, self._settings.address_sign_ups)

    async def attempt(
        self, limits: Limits, check: Callable[[], Awaitable[T | None]], gate: Gate | None = None
    ) -> T | None:
        """`check`, which counts only if it gives None. It is counted first, so a burst cannot slip by."""
        await self.count(limits, gate)
        has_failed = False
        try:
            found = await check()
            has_failed = found is None
            return found
        finally:
            if not has_failed:
                await self._give_back(limits)

    async def count(self, limits: Limits, gate: Gate | None = None) -> None:
        """Raises RATE_LIMITED, and counts nothing, if any of these is used up."""
        if not limits:
            return
        async with self._counting:
            now = self._database.clock.now()
            if (ends := max(self._used_up.get(key, 0) for key in limits)) > now:
                raise _throttled(ends - now)
            if gate:
                gate()
            window = {"now": now, "ends": now + round(self._settings.throttle_seconds * 1000)}
            async with self._database.transaction() as connection:
                for key in sorted(limits):
                    used, ends = (await connection.execute(_COUNT, {"counted": key, **window})).one()
                    if used > limits[key]:
                        self._used_up[key] = ends
                        raise _throttled(ends - now)

    async def sweep(self) -> None:
        await self._database.run(delete(attempts).where(_IS_OVER), {"now": self._database.clock.now()})

    async def _give_back(self, limits: Limits) -> None:
        for key in limits:
            await self._database.run(_GIVE_BACK, {"counted": key})
            self._used_up.pop(key, None)

    def _on_address(self, what: str, address: str, most: int) -> Limits:
        return {_key(what, address): most} if self._settings.rate_limit == "on" else {}


def _key(*parts: str) -> str:
    """Hashed, since people type their password where their username belongs."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def _throttled(wait_ms: int) -> Refusal:
    DROPPED.labels("throttle").inc()
    seconds = max(1, math.ceil(wait_ms / 1000))
    return Refusal(Code.RATE_LIMITED, f"Too many attempts; try again in {seconds} s.", seconds)
