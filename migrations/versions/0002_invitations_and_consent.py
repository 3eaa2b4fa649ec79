"""Invitations to a seat, requests of any kind for the sides' consent, each campaign's own tables, and restores."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("seats", sa.Column("replaces", sa.JSON(), nullable=True))

    op.execute("ALTER TABLE campaigns RENAME COLUMN undo_request TO request")
    campaigns = sa.table("campaigns", sa.column("id", sa.Integer), sa.column("request", sa.JSON))
    for number, old in op.get_bind().execute(sa.select(campaigns)).all():
        if old:
            same_orders = old.pop("same_orders")
            new = old | {"wish": {"what": "undo", "same_orders": same_orders}}
            op.execute(campaigns.update().where(campaigns.c.id == number).values(request=new))

    op.add_column("campaigns", sa.Column("house_rows", sa.Text(), nullable=True))
    op.execute(
        "UPDATE campaigns SET house_rows = "
        '(SELECT "rows" FROM house_tables WHERE house_tables.guild_id = campaigns.guild_id)'
    )

    op.add_column("campaigns", sa.Column("unchecked_since", sa.DateTime(), nullable=True))
    op.add_column("campaigns", sa.Column("compare_at", sa.DateTime(), nullable=True))
    op.create_index("ix_campaigns_compare_at", "campaigns", ["compare_at"])
    op.add_column("campaigns", sa.Column("loss", sa.JSON(), nullable=True))
    op.add_column("heartbeat", sa.Column("dms_forgotten_before", sa.DateTime(), nullable=True))
    op.create_table(
        "departed_servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("left_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_departed_servers")),
    )
