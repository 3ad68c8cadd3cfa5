"""Keep banned players off the leaderboards, and index who has played and under which names."""

from pathlib import Path

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    script = (Path(__file__).with_name(revision) / "moderation.sql").read_text(encoding="utf-8")
    op.get_bind().connection.run_async(lambda driver: driver.execute(script))
