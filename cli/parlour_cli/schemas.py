"""Runs migrations on behalf of a command."""

from parlour_cli.errors import CommandError


def upgrade(database_url: str, service: str) -> None:
    # Alembic and SQLAlchemy are slow to import, and a command that is refused early never needs them.
    import parlour_migrations

    try:
        parlour_migrations.upgrade(database_url, service)
    except parlour_migrations.MigrationError as error:
        raise CommandError(str(error)) from error
