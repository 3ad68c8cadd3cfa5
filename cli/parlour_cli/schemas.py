"""Runs migrations, and sets up the database's logins, on behalf of a command."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from parlour_cli.errors import CommandError
from parlour_engine import plugins
from parlour_protocol.subjects import PLAYERS


def upgrade(database_url: str, service: str) -> None:
    # Alembic and SQLAlchemy are slow to import, and a command that is refused early never needs them.
    import parlour_migrations

    with _reported():
        own_chain = None if service == PLAYERS else plugins.load(service).migrations
        parlour_migrations.upgrade(database_url, service, own_chain)


def grant(database_url: str, passwords: Mapping[str, str], services: Sequence[str]) -> list[str]:
    """Sets up the database's logins. Returns warnings for the operator."""
    from parlour_migrations import roles

    with _reported():
        return roles.grant(database_url, passwords, services)


@contextmanager
def _reported() -> Iterator[None]:
    from parlour_migrations import MigrationError

    try:
        yield
    except MigrationError as error:
        raise CommandError(str(error)) from error
