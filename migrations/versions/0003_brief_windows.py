"""Brief windows, live posts, and what the record needs for new rules, the computer, rolls and secret edits."""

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

    op.add_column("outbox", sa.Column("live_post_id", sa.Integer(), nullable=True))
    op.create_table(
        "live_posts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("messages", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_live_posts_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_live_posts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_live_posts_campaign_id"), "live_posts", ["campaign_id"])
