"""Create the event store."""

from parlour_migrations.engine import event_store

revision = "0001"
down_revision = None


def upgrade() -> None:
    event_store.create("boards")
