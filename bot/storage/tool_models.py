"""The tables behind the table tools, which work with or without a campaign."""

from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models import NEVER_REUSE_IDS, Base, CampaignId, Id, Snowflake


class HouseTables(Base):
    """The game tables that a server has replaced."""

    __tablename__ = "house_tables"

    guild_id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    rows: Mapped[str]


class CampaignRoll(Base):
    """A roll in a campaign's channel. They are numbered without gaps, so that none can be hidden."""

    __tablename__ = "rolls"
    __table_args__ = (UniqueConstraint("campaign_id", "number"),)

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId] = mapped_column(index=False)
    number: Mapped[int]
    user_id: Mapped[Snowflake]
    request_id: Mapped[Snowflake]
    private: Mapped[bool]
    result: Mapped[dict[str, Any]]
    rolled_at: Mapped[datetime]
    digest: Mapped[str | None]
    """The hash of its public dice, as the campaign's `rolls_chain` has it. Rolls up to 0.2.0 have none."""


class SavedArmy(Base):
    __tablename__ = "armies"
    __table_args__ = (UniqueConstraint("guild_id", "owner_id", "folded_name"), NEVER_REUSE_IDS)

    id: Mapped[Id]
    guild_id: Mapped[Snowflake]
    owner_id: Mapped[Snowflake]
    folded_name: Mapped[str]
    army: Mapped[dict[str, Any]]
    revision: Mapped[int] = mapped_column(default=0)


class MarkerDraw(Base):
    """A platoon's markers, numbered within the channel so that a redraw shows."""

    __tablename__ = "marker_draws"
    __table_args__ = (UniqueConstraint("channel_id", "number"), NEVER_REUSE_IDS)

    id: Mapped[Id]
    guild_id: Mapped[Snowflake]
    channel_id: Mapped[Snowflake]
    number: Mapped[int]
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    request_id: Mapped[Snowflake]
    private: Mapped[bool]
    draw: Mapped[dict[str, Any]]
    revision: Mapped[int] = mapped_column(default=0)
    drawn_at: Mapped[datetime]


class DepartedServer(Base):
    """A server that has removed the bot, and still has something stored."""

    __tablename__ = "departed_servers"

    guild_id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    left_at: Mapped[datetime]
