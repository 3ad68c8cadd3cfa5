"""For a game that has an Alembic chain of its own, and creates the event store in its first revision."""

from importlib import import_module


def create(service: str) -> None:
    """Create the store as the engine's revision 0001 does. `upgrade` then applies the later revisions."""
    import_module("parlour_migrations.engine.versions.0001_event_store").create_event_store(service)
