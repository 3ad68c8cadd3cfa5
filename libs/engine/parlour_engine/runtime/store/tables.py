"""The columns that queries are built from. The migrations create the tables, and explain them."""

from sqlalchemy import ARRAY, BigInteger, Boolean, DateTime, Integer, Text, column, table

events = table("events", column("position", BigInteger))

feed = table(
    "feed",
    column("position", BigInteger),
    column("stream", Text),
    column("version", Integer),
    column("type", Text),
    column("at", DateTime(timezone=True)),
    column("line", Text),
)

streams = table(
    "streams",
    column("stream", Text),
    column("category", Text),
    column("first_position", BigInteger),
    column("version", Integer),
    column("status", Text),
    column("listed", Boolean),
    column("players", ARRAY(Text)),
    column("summary"),
    column("created_at", DateTime(timezone=True)),
    column("last_activity_at", DateTime(timezone=True)),
)
