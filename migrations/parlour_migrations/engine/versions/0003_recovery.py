"""Record the relay's place and the streams that are set aside, and thin out checkpoints."""

from pathlib import Path

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    script = (Path(__file__).with_name(revision) / "recovery.sql").read_text(encoding="utf-8")
    op.get_bind().connection.run_async(lambda driver: driver.execute(script))
