"""The players service's Alembic chain. As with the engine's, a released revision never changes."""
