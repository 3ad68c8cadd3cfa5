"""The tables that queries are written against. The migrations create them, and explain them."""

from sqlalchemy import ARRAY, BigInteger, Boolean, DateTime, Integer, LargeBinary, Text, column, table

events = table(
    "events",
    column("position", BigInteger),
    column("at", DateTime(timezone=True)),
    column("version", Integer),
    column("schema", Integer),
    column("last", Boolean),
    column("stream", Text),
    column("type", Text),
    column("actor", Text),
    column("command_id", Text),
    column("data"),
)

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
    column("gateways", ARRAY(Text)),
    column("match_key", Text),
    column("wake_at", BigInteger),
    column("deadline_at", BigInteger),
    column("summary"),
    column("created_at", DateTime(timezone=True)),
    column("last_activity_at", DateTime(timezone=True)),
)

snapshots = table(
    "snapshots",
    column("stream", Text),
    column("version", Integer),
    column("head", Text),
    column("format", Text),
    column("state", LargeBinary),
)
