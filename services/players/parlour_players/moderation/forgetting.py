"""Keeping an erased player's name and words out of reports and the audit log."""

from sqlalchemy import or_, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from parlour_players.moderation.tables import audit, reports
from parlour_players.registry import Registry
from parlour_players.tables import players
from parlour_protocol.moderation import ADMIN


async def forget(connection: AsyncConnection, player: str) -> None:
    """Empty all text by a player, and all about them, as it may quote them. Lock their row first."""
    their_bans = select(audit.c.player_id, audit.c.reason).where(audit.c.actor == player)
    is_reported, is_reporter = reports.c.player_id == player, reports.c.reporter_id == player
    for statement in (
        update(players)
        .where(tuple_(players.c.id, players.c.ban_reason).in_(their_bans))
        .values(ban_reason=""),
        update(audit).where(or_(audit.c.actor == player, audit.c.player_id == player)).values(reason=""),
        update(reports).where(is_reported).values(name="", text=""),
        update(reports).where(or_(is_reported, is_reporter)).values(reason="", note=""),
        update(reports).where(reports.c.closed_by == player).values(note=""),
    ):
        await connection.execute(statement)


async def erased_among(connection: AsyncConnection, registry: Registry, *ids: str | None) -> set[str]:
    """Call this before storing text by or about players.

    It locks their rows, so an erasure either is seen here, or waits and then finds the text.
    """
    people = sorted({each for each in ids if each and each != ADMIN})
    return {each for each in people if (await registry.lock(connection, each)).is_erased}
