"""The tables of reports and of the audit log. Times are epoch milliseconds on Postgres's clock."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, ColumnElement, Identity, Table, Text, select

from parlour_players.database import Database
from parlour_players.tables import metadata

audit = Table(
    "audit",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("key", Text),
    Column("at", BigInteger),
    Column("actor", Text),
    Column("action", Text),
    Column("is_lookup", Boolean),
    Column("target", Text),
    Column("player_id", Text),
    Column("reason", Text),
    Column("until", BigInteger),
    Column("outcome", Text),
)

reports = Table(
    "reports",
    metadata,
    Column("id", BigInteger, Identity(always=True), primary_key=True),
    Column("created_at", BigInteger),
    Column("reporter_id", Text),
    Column("reason", Text),
    # As JSON.
    Column("subject", Text),
    # The same for every report of one thing, whichever version of it.
    Column("topic", Text),
    # Who was reported, and a copy of their words, which they could otherwise change or delete.
    Column("player_id", Text),
    Column("name", Text),
    Column("text", Text),
    Column("closed_at", BigInteger),
    Column("closed_by", Text),
    Column("note", Text),
)


async def newest_first(
    database: Database,
    table: Table,
    conditions: Sequence[ColumnElement[bool]],
    cursor: str | None,
    limit: int,
) -> tuple[Sequence[Any], str | None]:
    """A page of rows, and the cursor of the next."""
    older = [table.c.id < int(cursor)] if cursor else []
    rows = await database.run(
        select(table).where(*conditions, *older).order_by(table.c.id.desc()).limit(limit + 1)
    )
    return rows[:limit], str(rows[limit - 1].id) if len(rows) > limit else None
