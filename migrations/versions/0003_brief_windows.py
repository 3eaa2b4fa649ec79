"""Brief windows, and what the record needs for changes of rules, the computer, numbered rolls and secret edits."""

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

    op.add_column("campaigns", sa.Column("rolls_chain", sa.Text(), nullable=False, server_default=""))
    op.add_column("campaigns", sa.Column("rules_version", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("sheets", sa.Column("computer", sa.Integer(), nullable=True))
    op.add_column("record", sa.Column("secret_edit", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("rolls", sa.Column("digest", sa.Text(), nullable=True))
