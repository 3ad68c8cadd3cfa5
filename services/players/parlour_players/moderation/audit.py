"""The audit log. A gateway has each deed recorded before it carries it out, and then says how it went."""

from typing import Any, get_args

from sqlalchemy import func, or_, update
from sqlalchemy.dialects.postgresql import insert

from parlour_players.moderation.forgetting import erased_among
from parlour_players.moderation.tables import audit, newest_first
from parlour_players.service import PlayersService
from parlour_protocol import rpc
from parlour_protocol.moderation import AuditEntry, AuditLog, AuditSearch, Lookup
from parlour_protocol.moderation_calls import Deed, DeedOutcome
from parlour_protocol.wire import timestamp


async def record_deed(service: PlayersService, call: rpc.Call) -> None:
    """Writes an entry, unless this deed has one."""
    deed = Deed.of(call)
    async with service.database.transaction() as connection:
        erased = deed.reason and await erased_among(connection, service.registry, deed.actor, deed.player)
        entry = insert(audit).values(
            **deed.model_dump(include={"key", "actor", "action", "target", "until"}),
            player_id=deed.player,
            reason="" if erased else deed.reason,
            is_lookup=deed.action in get_args(Lookup),
            outcome="unknown",
        )
        await connection.execute(entry.on_conflict_do_nothing(index_elements=[audit.c.key]))


async def record_outcome(service: PlayersService, call: rpc.Call) -> None:
    ended = DeedOutcome.of(call)
    player = func.coalesce(audit.c.player_id, ended.player)
    await service.database.run(
        update(audit).where(audit.c.key == ended.key).values(outcome=ended.outcome, player_id=player)
    )


async def read_audit(service: PlayersService, call: rpc.Call) -> AuditLog:
    search = AuditSearch.model_validate(call.params)
    conditions = [] if search.lookups else [~audit.c.is_lookup]
    if search.player:
        conditions.append(or_(audit.c.actor == search.player, audit.c.player_id == search.player))
    rows, cursor = await newest_first(service.database, audit, conditions, search.cursor, search.limit)
    return AuditLog(entries=[*map(_entry, rows)], next_cursor=cursor)


def _entry(row: Any) -> AuditEntry:
    return AuditEntry(
        id=row.id,
        at=timestamp(row.at),
        actor=row.actor,
        action=row.action,
        target=row.target,
        player_id=row.player_id,
        reason=row.reason,
        until=row.until and timestamp(row.until),
        outcome=row.outcome,
    )
