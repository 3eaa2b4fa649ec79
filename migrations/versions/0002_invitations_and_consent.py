"""Invitations to a seat, requests of any kind for the sides' consent, each campaign's own tables, and restores."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("seats", sa.Column("replaces", sa.JSON(), nullable=True))

    op.execute("ALTER TABLE campaigns RENAME COLUMN undo_request TO request")
    _widen_undo_requests()

    op.add_column("sheets", sa.Column("spent", sa.Integer(), nullable=False, server_default="0"))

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


def _widen_undo_requests() -> None:
    def in_words(turn: int, same_orders: bool) -> dict[str, str]:
        how = "replay it with the same orders and dice after an edit" if same_orders else "play it again with new dice"
        return {"wants": f"undo turn {turn}, and {how}.", "why": "A moderator has played in this campaign"}

    connection = op.get_bind()
    campaigns = sa.table("campaigns", sa.column("id", sa.Integer), sa.column("request", sa.JSON))
    last_turn = sa.text("SELECT max(turn) FROM windows WHERE campaign_id = :id AND phase = 'RESOLVED'")
    for number, old in connection.execute(sa.select(campaigns)).all():
        if old:
            same_orders, turn = old.pop("same_orders"), connection.scalar(last_turn, {"id": number})
            new = old | {"wish": {"what": "undo", "same_orders": same_orders}} | in_words(turn, same_orders)
            op.execute(campaigns.update().where(campaigns.c.id == number).values(request=new))

    outbox = sa.table("outbox", sa.column("id", sa.Integer), sa.column("type", sa.Text), sa.column("notice", sa.Text))
    for number, _, notice in connection.execute(sa.select(outbox).where(outbox.c.type == "UndoRequest")).all():
        post = json.loads(notice)
        post |= in_words(post.pop("turn"), post.pop("same_orders"))
        op.execute(outbox.update().where(outbox.c.id == number).values(type="ConsentAsked", notice=json.dumps(post)))
