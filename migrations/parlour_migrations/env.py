"""Alembic's entry point. `parlour_migrations.upgrade` provides the connection."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    version_table_schema=context.config.attributes["service"],
)
context.run_migrations()
