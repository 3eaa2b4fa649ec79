"""A window says whether it is brief, and loses a column that nothing read."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute("ALTER TABLE windows DROP COLUMN seed_audience")
    op.add_column("windows", sa.Column("is_brief", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE windows SET is_brief = true "
        "WHERE step > 0 AND campaign_id IN (SELECT id FROM campaigns WHERE kind = 'ground')"
    )
