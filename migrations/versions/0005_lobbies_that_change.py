"""How a lobby's war was rolled, and the sides that have been removed from it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("recipe", sa.JSON(), nullable=True))
    op.add_column("campaigns", sa.Column("removed_sides", sa.JSON(), nullable=False, server_default="[]"))
