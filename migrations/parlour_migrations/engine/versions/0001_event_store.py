"""Create the event store."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def create_event_store(schema: str) -> None:
    files = sorted(Path(__file__).with_name(revision).glob("*.sql"))
    script = "".join(file.read_text(encoding="utf-8") for file in files)
    # Quoted where it is an identifier, since a game may be called `check` or `order`.
    script = script.replace("search_path = SERVICE", 'search_path = "SERVICE"').replace("SERVICE", schema)
    op.get_bind().connection.run_async(lambda driver: driver.execute(script))


def upgrade() -> None:
    create_event_store(op.get_context().opts["version_table_schema"])
    # Processes of format 1 start only if this table says 0001.
    op.execute(
        "CREATE TABLE alembic_version (version_num varchar(32) CONSTRAINT alembic_version_pkc PRIMARY KEY)"
    )
    op.execute("INSERT INTO alembic_version VALUES ('0001')")
