"""The tables of accounts and sessions. Times are epoch milliseconds on Postgres's clock."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, MetaData, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

metadata = MetaData()

# Everyone of whom this service knows something. Most guests have no row.
players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", BigInteger),
    Column("name", Text),
    Column("named_at", BigInteger),
    Column("external_id", Text),
    # The sessions that have not been ended, oldest first. A session's id is the time at which it began.
    Column("sessions", ARRAY(BigInteger)),
    # Any earlier session that is not in `sessions` has ended.
    Column("ended_before", BigInteger),
    Column("guest_tokens_ended", Boolean),
    Column("is_moderator", Boolean),
    Column("is_erased", Boolean),
    Column("ban_reason", Text),
    Column("banned_at", BigInteger),
    Column("banned_until", BigInteger),
    # When what gateways hold of this player last changed. See `revocations`.
    Column("revision", BigInteger),
)

accounts = Table(
    "accounts",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("username", Text),
    Column("folded_username", Text),
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    # The idempotency key and the time of the request that set the password, by which a retry is known.
    Column("request_key", Text),
    Column("changed_at", BigInteger),
)

last_revision = Table("last_revision", metadata, Column("revision", BigInteger))

attempts = Table(
    "attempts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("used", Integer),
    Column("window_ends", BigInteger),
)
