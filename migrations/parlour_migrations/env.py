"""Alembic's entry point. `parlour_migrations.upgrade` provides the connection and the version table."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
