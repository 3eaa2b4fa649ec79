"""Long posts that go on in an embed"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("embeds", sa.Boolean(), nullable=True))
