"""The tables for what people write to each other: files, letters, drafts of rulings, and tales from the table."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.storage.models import NEVER_REUSE_IDS, Base, CampaignId, Id, Snowflake


class Use(StrEnum):
    ORDER = auto()
    LETTER = auto()
    RULING = auto()
    MAP = auto()
    RESULT = auto()


class StoredFile(Base):
    """A picture or another file. It has no campaign and no use while its DM waits for a button."""

    __tablename__ = "files"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId | None]
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    source_id: Mapped[Snowflake] = mapped_column(index=True)
    """The DM or the command that it came with."""
    use: Mapped[Use | None]
    turn: Mapped[int] = mapped_column(default=0)
    side: Mapped[int | None]
    """The side in whose orders it is."""
    name: Mapped[str]
    digest: Mapped[str]
    size: Mapped[int]
    is_picture: Mapped[bool]
    entry: Mapped[int | None]
    """The entry of the record that it belongs with, once there is one."""
    is_public: Mapped[bool] = mapped_column(default=False)


class FileBytes(Base):
    """A file's bytes. They are apart, because SQLite writes the whole of a row to change any of it."""

    __tablename__ = "file_bytes"

    file_id: Mapped[int] = mapped_column(ForeignKey("files.id", ondelete="CASCADE"), primary_key=True)
    small: Mapped[bytes | None]
    """A picture at the chronicle's size."""
    data: Mapped[bytes]


class Fate(StrEnum):
    ASKING = auto()
    """Its writer has been asked whether a moderator who plays may read it."""
    HELD = auto()
    DELAYED = auto()
    DELIVERED = auto()
    LOST = auto()


class Letter(Base):
    __tablename__ = "letters"
    __table_args__ = (UniqueConstraint("source_id", "number"), NEVER_REUSE_IDS)

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId]
    source_id: Mapped[Snowflake]
    number: Mapped[int]
    """Its place in its DM. Buttons name it by these two, because its id would show how many others were sent."""
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    side: Mapped[int | None]
    """Its writer's side, or None for a moderator's letter."""
    to_sides: Mapped[list[Any]]
    to_umpire: Mapped[bool]
    turn: Mapped[int]
    written_at: Mapped[datetime]
    fate: Mapped[Fate]
    due_turn: Mapped[int | None]
    decided_at: Mapped[datetime | None]
    """When a moderator last passed it on, delayed it or lost it."""
    text: Mapped[str]


class Role(StrEnum):
    SENT = auto()
    GOT = auto()
    UMPIRE = auto()
    HOLDS = auto()


class LetterCopy(Base):
    """One person's right to read a letter."""

    __tablename__ = "letter_copies"

    id: Mapped[Id]
    letter_id: Mapped[int] = mapped_column(ForeignKey("letters.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    role: Mapped[Role]


class RulingDraft(Base):
    """A ruling or a private result that has not been sent. Its dice have not been rolled."""

    __tablename__ = "ruling_drafts"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId]
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    source_id: Mapped[Snowflake]
    sides: Mapped[list[Any]]
    turn: Mapped[int]
    after_entry: Mapped[int]
    """The length of the record when it was written, which shows whether a turn has been undone since."""
    text: Mapped[str]


class Tale(Base):
    """The few lines that came with a result from the table. Until the result counts, it goes with its proposal."""

    __tablename__ = "tales"

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId]
    proposal_id: Mapped[int | None] = mapped_column(ForeignKey("proposals.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    source_id: Mapped[Snowflake]
    window_id: Mapped[int | None]
    """The window in which its result counted."""
    contest: Mapped[str]
    title: Mapped[str]
    entry: Mapped[int | None]
    is_public: Mapped[bool] = mapped_column(default=False)
    text: Mapped[str]
