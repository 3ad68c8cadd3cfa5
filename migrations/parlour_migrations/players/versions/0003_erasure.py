"""Keep erasures, and the calls that the games' services have yet to acknowledge."""

from pathlib import Path

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    script = (Path(__file__).with_name(revision) / "erasure.sql").read_text(encoding="utf-8")
    op.get_bind().connection.run_async(lambda driver: driver.execute(script))
