"""A transactional outbox: calls to the games' services that outlive an outage or a kill of either side."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import structlog
from sqlalchemy import BigInteger, Column, Table, Text, bindparam, delete, exists, insert, select, update
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.service import PlayersService
from parlour_players.tables import metadata
from parlour_process.rpc_client import QUICK
from parlour_protocol import rpc
from parlour_protocol.errors import Refusal

log = structlog.get_logger()

POLL_SECONDS = 0.25
_AT_ONCE = 8
_RETRY_MS = 1_000
# A claim outlasts the attempts that are made under it, so none of those can arrive after the next call.
_START_MS = 1_000
_CLAIM_MS = _START_MS + round(sum(QUICK) * 1000)

outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger, primary_key=True),
    Column("kind", Text),
    Column("player", Text),
    Column("name", Text),
    Column("params", JSONB),
    Column("due_at", BigInteger),
)

_row, _earlier, _now = outbox.c, outbox.alias().c, bindparam("now", type_=BigInteger)
_IS_OVERTAKING = exists().where(
    _earlier.player == _row.player, _earlier.kind == _row.kind, _earlier.id < _row.id
)
_DUE = (
    select(_row.id)
    .where(_row.kind.in_(bindparam("kinds", expanding=True)))
    # One that is due too far ahead was claimed before the clock stepped back.
    .where(~_row.due_at.between(_now + 1, _now + 2 * _CLAIM_MS), ~_IS_OVERTAKING)
    .order_by(_row.due_at, _row.id)
    .limit(_AT_ONCE)
    .with_for_update(skip_locked=True)
)
_CLAIM = update(outbox).where(_row.id.in_(_DUE)).values(due_at=_now + _CLAIM_MS).returning(outbox)

# Sends a call to one kind's service. It gives False if the call must be sent again.
Sender = Callable[[str, rpc.Call], Awaitable[bool]]


async def record(
    service: PlayersService, connection: AsyncConnection, name: str, player: str, **params: Any
) -> None:
    """Have this call sent to every deployed game, if the transaction commits. `player` is a parameter too.

    One player's calls reach a game in order, each at least once.
    """
    await service.registry.lock(connection, player)
    for kind in service.kinds:
        await connection.execute(insert(outbox).values(kind=kind, player=player, name=name, params=params))


async def waiting_for(connection: AsyncConnection, name: str, player: str) -> list[str]:
    """The games that have not acknowledged this call."""
    kinds = select(outbox.c.kind).where(outbox.c.player == player, outbox.c.name == name).distinct()
    return sorted(await connection.scalars(kinds))


class Courier:
    """Sends what is due. Any answer acknowledges a call, unless `senders` has a function for its name."""

    def __init__(self, service: PlayersService, senders: Mapping[str, Sender]) -> None:
        self._service = service
        self._database = service.database
        self._senders = senders
        self._under_way: Counter[str] = Counter()
        self._last_errors: dict[str, str] = {}

    async def run(self) -> None:
        """A game that is down takes only its own share of the calls under way."""
        now = self._database.clock.now()
        kinds = [kind for kind in self._service.kinds if self._under_way[kind] < _AT_ONCE]
        for claimed in await self._database.run(_CLAIM, {"now": now, "kinds": kinds}):
            self._under_way[claimed.kind] += 1
            self._service.work.spawn(self._deliver(claimed, now + _START_MS))

    async def _deliver(self, claimed: Any, start_by: int) -> None:
        kind, clock, is_done, pause = claimed.kind, self._database.clock, False, 0
        call = rpc.Call(claimed.name, "", params=claimed.params | {"player": claimed.player})
        try:
            if clock.now() <= start_by:
                is_done = await self._senders.get(call.name, self._send)(kind, call)
                self._last_errors.pop(kind, None)
        except Refusal as refusal:
            if self._last_errors.get(kind) != refusal.message:
                log.warning("a call must wait", service=kind, operation=call.name, error=refusal.message)
            self._last_errors[kind], pause = refusal.message, _RETRY_MS
        finally:
            self._under_way[kind] -= 1
        its_row = outbox.c.id == claimed.id, outbox.c.due_at == claimed.due_at
        release = delete(outbox) if is_done else update(outbox).values(due_at=clock.now() + pause)
        await self._database.run(release.where(*its_row))

    async def _send(self, kind: str, call: rpc.Call) -> bool:
        await self._service.call_game(kind, call)
        return True
