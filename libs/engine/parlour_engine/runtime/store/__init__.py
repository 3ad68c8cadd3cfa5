"""The event store in Postgres: appending, loading, the index of streams, the feed and imports."""
