"""The tables. docs/architecture.md says how they work together."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Enum,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class UtcDateTime(TypeDecorator[datetime]):
    """Stores times as naive UTC, because SQLite drops an offset without converting."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


Id = Annotated[int, mapped_column(primary_key=True)]
Snowflake = Annotated[int, mapped_column(BigInteger)]
CampaignId = Annotated[int, mapped_column(ForeignKey("campaigns.id", ondelete="CASCADE"), index=True)]
WindowId = Annotated[int, mapped_column(ForeignKey("windows.id", ondelete="CASCADE"), index=True)]
# Buttons and sealed orders refer to ids, so SQLite must never give out an id twice.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        datetime: UtcDateTime,
        str: Text,
        dict[str, Any]: JSON,
        list[Any]: JSON,
        StrEnum: Enum(StrEnum, native_enum=False, length=20),
    }


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    ENDED = "ended"


class Campaign(Base):
    __tablename__ = "campaigns"
    __table_args__ = (
        Index(
            "one_live_campaign_a_channel",
            "channel_id",
            unique=True,
            sqlite_where=text("stage != 'ENDED'"),
            postgresql_where=text("stage != 'ENDED'"),
        ),
        NEVER_REUSE_IDS,
    )

    id: Mapped[Id]
    guild_id: Mapped[Snowflake] = mapped_column(index=True)
    channel_id: Mapped[Snowflake] = mapped_column(index=True)
    arrival: Mapped[Snowflake] = mapped_column(default=0)
    """Discord's id for the command that brought it to this channel, which tells the channel's latest campaign."""
    name: Mapped[str]
    kind: Mapped[str]
    scenario: Mapped[dict[str, Any]] = mapped_column(default=dict, deferred=True, deferred_raiseload=True)
    """What the first state was set up from. It can change until the start. `Game.scenario` loads it."""
    house_rows: Mapped[str | None] = mapped_column(deferred=True, deferred_raiseload=True)
    """The server's own tables as they were when the campaign was made. None is the standard ones."""
    is_random: Mapped[bool] = mapped_column(default=False)
    recipe: Mapped[dict[str, Any] | None] = mapped_column(deferred=True, deferred_raiseload=True)
    """How a random war was rolled, and what has been done to it since."""
    removed_sides: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")
    """The ids of the sides that were removed before the start. No other side ever gets one of them."""
    computer_sides: Mapped[list[Any]] = mapped_column(default=list)
    stage: Mapped[Stage] = mapped_column(default=Stage.LOBBY)
    cadence: Mapped[str] = mapped_column(default="48 hours")
    time_zone: Mapped[str] = mapped_column(default="UTC")
    grace_seconds: Mapped[int] = mapped_column(default=0)
    paused_at: Mapped[datetime | None]
    trouble: Mapped[dict[str, Any] | None]
    """Set while the bot cannot post in the channel."""
    check_at: Mapped[datetime | None] = mapped_column(index=True)
    """When to ask Discord whether its channel and people are still there. None is as soon as may be."""
    unchecked_since: Mapped[datetime | None]
    """Set from a start until the bot's posts since this time have been compared with the database."""
    compare_at: Mapped[datetime | None] = mapped_column(index=True)
    """When to try that comparison next."""
    loss: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """Set once the database has been found to lack turns that were played."""
    missed_turns: Mapped[int] = mapped_column(default=0)
    request: Mapped[dict[str, Any] | None]
    """What a moderator has asked the sides to agree to."""
    secrets_published: Mapped[bool] = mapped_column(default=False)
    umpired: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether its moderators gave up playing before the start."""
    moderator_resolves: Mapped[bool] = mapped_column(default=False)
    letters: Mapped[str] = mapped_column(default="direct", server_default="direct")
    """Whether letters between sides are direct, held or off."""
    maps: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    """The file of the current map, for everyone and for each side that has its own."""
    next_seed: Mapped[bytes | None]
    """The next window's seed, drawn early if the moderator rules between turns. A ruling's dice come from it."""
    created_at: Mapped[datetime]
    # These two name rows that point back here, so they have no foreign key.
    snapshot_id: Mapped[int] = mapped_column(default=0)
    window_id: Mapped[int | None]
    entries: Mapped[int] = mapped_column(default=0)
    chain: Mapped[str] = mapped_column(default="")
    rolls_chain: Mapped[str] = mapped_column(default="", server_default="")
    """The hash of its numbered rolls so far, which each report's entry seals."""
    rules_version: Mapped[int] = mapped_column(default=1, server_default="1")
    """The version of its kind's rules that its players have been told of."""


class Moderator(Base):
    __tablename__ = "moderators"

    campaign_id: Mapped[CampaignId] = mapped_column(primary_key=True, index=False)
    user_id: Mapped[Snowflake] = mapped_column(primary_key=True)


class Snapshot(Base):
    """A kind's whole state as JSON. The record hashes it, so it is never changed, not even to upgrade its format."""

    __tablename__ = "snapshots"

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId]
    state: Mapped[str]


class Seating(StrEnum):
    INVITED = "invited"
    ASKING = "asking"
    NEXT_TURN = "next turn"
    SEATED = "seated"
    LEFT = "left"

    @classmethod
    def live(cls) -> tuple["Seating", ...]:
        return cls.INVITED, cls.ASKING, cls.NEXT_TURN, cls.SEATED


class Seat(Base):
    """One person's stay on one side. Coming back makes a new seat."""

    __tablename__ = "seats"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId]
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    side: Mapped[int]
    seating: Mapped[Seating]
    replaces: Mapped[list[Any] | None]
    """If a moderator offered this seat: the seats whose players go when it is taken."""
    since: Mapped[datetime]
    joined_in_window: Mapped[int | None]
    left_in_turn: Mapped[int | None]
    briefed_for_window: Mapped[int | None]
    briefing_message_id: Mapped[Snowflake | None]
    gone: Mapped[bool] = mapped_column(default=False)
    """Its person left the server or was erased, and cannot be asked anything."""
    dms_closed: Mapped[bool] = mapped_column(default=False)
    refuses: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")
    """The sides whose letters its player does not want."""


class Phase(StrEnum):
    OPEN = "open"
    LOCKED = "locked"
    FAILED = "failed"
    HELD = "held"
    """A replay, waiting for the moderator's edits."""
    RESOLVED = "resolved"
    UNDONE = "undone"
    DISCARDED = "discarded"


class Closing(StrEnum):
    ALL_IN = "all in"
    DEADLINE = "deadline"
    MODERATOR = "moderator"


class Window(Base):
    """One sealed round of orders."""

    __tablename__ = "windows"
    __table_args__ = (Index(None, "campaign_id", "turn"), NEVER_REUSE_IDS)

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId] = mapped_column(index=False)
    previous_id: Mapped[int | None]
    replays_id: Mapped[int | None]
    turn: Mapped[int]
    step: Mapped[int] = mapped_column(default=0)
    """Its place among its turn's windows, from 0."""
    is_brief: Mapped[bool] = mapped_column(default=False, server_default=false())
    at_table: Mapped[bool] = mapped_column(default=False, server_default=false())
    phase: Mapped[Phase] = mapped_column(default=Phase.OPEN)
    seed: Mapped[bytes]
    seed_released_at: Mapped[datetime | None]
    opened_at: Mapped[datetime]
    opening_message_id: Mapped[Snowflake | None]
    moderators: Mapped[list[Any]] = mapped_column(default=list)
    """Who moderated when it opened. Nobody who takes over later may read its secrets."""
    deadline: Mapped[datetime]
    clock_set_at: Mapped[datetime]
    reminders: Mapped[int] = mapped_column(default=0)
    had_grace: Mapped[bool] = mapped_column(default=False)
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    """When the scheduler must next look at it."""
    called_by: Mapped[Snowflake | None]
    called_at: Mapped[datetime | None]
    told_all_in: Mapped[bool] = mapped_column(default=False)
    told_deadline: Mapped[bool] = mapped_column(default=False)
    closing: Mapped[Closing | None]
    closed_at: Mapped[datetime | None]
    rules_version: Mapped[int | None]
    before_id: Mapped[int]
    after_id: Mapped[int | None]
    chain: Mapped[str | None]


class Sheet(Base):
    """One side's orders in one window: the sum of its submissions, frozen when the window locks."""

    __tablename__ = "sheets"

    window_id: Mapped[WindowId] = mapped_column(primary_key=True, index=False)
    side: Mapped[int] = mapped_column(primary_key=True)
    draft: Mapped[dict[str, Any]] = mapped_column(default=dict)
    base: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The draft when the moderator last changed things."""
    base_at: Mapped[datetime | None]
    base_submission_id: Mapped[int] = mapped_column(default=0)
    """The last submission that `base` includes. Only later ones are ever read again."""
    in_at: Mapped[datetime | None]
    spent: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many bytes of its allowance the side has used."""
    salt: Mapped[str | None]
    hash: Mapped[str | None]
    computer: Mapped[int | None]
    """The version of the computer player that gave these orders, if it did."""
    audience: Mapped[str]
    released_at: Mapped[datetime | None]


class Submission(Base):
    """What a player sent and how it was read, kept for disputes. It is released with its sheet."""

    __tablename__ = "submissions"
    __table_args__ = (Index(None, "window_id", "side", "sent_at"),)

    id: Mapped[Id]
    window_id: Mapped[WindowId] = mapped_column(index=False)
    side: Mapped[int]
    seat_id: Mapped[int | None] = mapped_column(index=True)
    """The seat that sent it, or None for orders by proxy."""
    user_id: Mapped[Snowflake | None] = mapped_column(index=True)
    source_id: Mapped[Snowflake]
    text: Mapped[str]
    unreadable: Mapped[list[Any]]
    reading: Mapped[dict[str, Any]]
    readers: Mapped[list[Any]]
    sent_at: Mapped[datetime]
    received_at: Mapped[datetime]
    digest: Mapped[str | None]
    """What the record holds of it, which outlives the erasure of its text."""


class Proposal(Base):
    """A result from the table that waits for the other side's word."""

    __tablename__ = "proposals"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId]
    contest: Mapped[str]
    result: Mapped[dict[str, Any]]
    side: Mapped[int]
    user_id: Mapped[Snowflake | None] = mapped_column(index=True)
    disputed: Mapped[bool] = mapped_column(default=False)


class Event(Base):
    """A part of a report."""

    __tablename__ = "events"

    id: Mapped[Id]
    window_id: Mapped[WindowId]
    kind: Mapped[str]
    data: Mapped[dict[str, Any]]
    audience: Mapped[str]
    released_at: Mapped[datetime | None]


class RecordEntry(Base):
    """One link of a campaign's record. Only `entry` is hashed, and it holds nobody's id or own words."""

    __tablename__ = "record"

    campaign_id: Mapped[CampaignId] = mapped_column(primary_key=True, index=False)
    number: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    entry: Mapped[dict[str, Any]]
    chain: Mapped[str]
    at: Mapped[datetime]
    window_id: Mapped[int | None]
    snapshot_id: Mapped[int | None]
    """The state afterwards, if the entry changed it."""
    user_id: Mapped[Snowflake | None] = mapped_column(index=True)
    words: Mapped[str | None]
    salt: Mapped[str | None]
    secret_edit: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """An edit that is not for everyone, of which the entry holds only the hash."""
    ruling: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """What a ruling's entry does not say: whom it is `to` if that is sealed, its `dice`, and its message's `link`."""
    audience: Mapped[str] = mapped_column(default="everyone")
    readers: Mapped[list[Any]] = mapped_column(default=list)
    """The seats that may read words, or an edit, that are not for everyone."""


class Heartbeat(Base):
    """One row: the last time that the bot is known to have been listening."""

    __tablename__ = "heartbeat"

    id: Mapped[Id]
    at: Mapped[datetime]
    dms_forgotten_before: Mapped[datetime | None]


class Player(Base):
    __tablename__ = "players"

    user_id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    dm_channel_id: Mapped[Snowflake | None]
    catch_up_at: Mapped[datetime | None] = mapped_column(index=True)
    """Set while some of the player's DMs may be unread."""
    muted: Mapped[bool] = mapped_column(default=False)
    gaps: Mapped[int] = mapped_column(default=0)
    failures: Mapped[int] = mapped_column(default=0)


class DirectMessage(Base):
    """A DM that was answered, so that it is never taken twice. Only orders keep their text."""

    __tablename__ = "direct_messages"

    id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    user_id: Mapped[Snowflake] = mapped_column(index=True)
    digest: Mapped[str]
    written_at: Mapped[datetime]
    typed: Mapped[str] = mapped_column(default="")
    attached: Mapped[str] = mapped_column(default="")
    unreadable: Mapped[list[Any]] = mapped_column(default=list)
    window_id: Mapped[WindowId | None]
    held: Mapped[bool] = mapped_column(default=False)
    is_letter: Mapped[bool] = mapped_column(default=False, server_default=false())


class Destination(Base):
    """A channel, or a user's DMs. Moving `due_at` ahead is the lease on it."""

    __tablename__ = "destinations"
    __table_args__ = (Index(None, "urgent", "due_at"),)

    address: Mapped[str] = mapped_column(primary_key=True)
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    urgent: Mapped[bool] = mapped_column(default=False)
    """Whether an answer to a DM is among its posts."""
    failures: Mapped[int] = mapped_column(default=0)
    parked: Mapped[bool] = mapped_column(default=False)
    reported: Mapped[bool] = mapped_column(default=False)


class LivePost(Base):
    """A post that stands for something in a campaign, and is edited when that changes."""

    __tablename__ = "live_posts"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    campaign_id: Mapped[CampaignId | None]
    """It is None once the post is retired, and only waits for its last edit."""
    subject: Mapped[str]
    messages: Mapped[list[Any]] = mapped_column(default=list)
    """Each message's id, with digests of its words and of its files."""


class Outgoing(Base):
    """A notice in the outbox, already filtered for whoever will see it. It is deleted once sent."""

    __tablename__ = "outbox"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    address: Mapped[str] = mapped_column(index=True)
    campaign_id: Mapped[CampaignId | None]
    type: Mapped[str]
    """Its notice's tag."""
    notice: Mapped[str]
    nonce: Mapped[str]
    chunks_sent: Mapped[int] = mapped_column(default=0)
    embeds: Mapped[bool | None]
    """Whether it goes on in an embed, once that is settled. A retry must send the same messages, for their nonces."""
    first_message_id: Mapped[Snowflake | None]
    opens_window: Mapped[int | None]
    briefs_seat: Mapped[int | None]
    live_post_id: Mapped[int | None]
    """The live post that it makes or edits."""
