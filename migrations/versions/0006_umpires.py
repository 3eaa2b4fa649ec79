"""Campaigns whose moderators are umpires."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("umpired", sa.Boolean(), nullable=False, server_default=sa.false()))
