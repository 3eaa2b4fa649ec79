"""What the bot can say in the life of a turn."""

from typing import Literal

from bot.rules.kind import Event, Goal, Guide, Refused, View
from bot.rules.picture import Picture
from bot.services.core.notices import (
    CampaignRef,
    Fields,
    FileRef,
    MaybePerson,
    Notice,
    OwnWords,
    People,
    Person,
    SideStatus,
    TurnRef,
)


class Ruling(Notice, tag="Ruling"):
    campaign: CampaignRef
    turn: int
    side: str | None
    """The names of the sides that it is for, if it is private."""
    text: OwnWords
    undone: bool = False
    files: tuple[FileRef, ...] = ()
    is_map: bool = False
    rolls: tuple[str, ...] = ()
    key: str = ""
    key_name: str = ""
    link: str = ""
    """The address of the moderator's own message, if that is the ruling."""


class RulingDue(Notice, tag="RulingDue"):
    turn: TurnRef
    moderators: People


class Opening(Notice, tag="Opening"):
    turn: TurnRef
    sides: tuple[SideStatus, ...]
    board: View | None
    """The board, or None when a report has just shown it."""
    has_board: bool
    commitment: str
    goal: Goal = Goal()
    rulings: tuple[Ruling, ...] = ()
    changes: tuple[str, ...] = ()
    """What else the moderators did between the turns, that everyone may know."""
    maps: tuple[FileRef, ...] = ()


class Briefing(Notice, tag="Briefing"):
    turn: TurnRef
    side: str
    news: str | None
    view: View
    map: Picture | None
    guide: Guide | None
    can_repeat: bool
    maps: tuple[FileRef, ...] = ()
    goal: Goal = Goal()


class Seal(Fields):
    side: str
    salt: str
    orders: str
    hash: str


class Report(Notice, tag="Report"):
    campaign: CampaignRef
    turn: int
    closing: str
    called_by: MaybePerson
    events: tuple[Event, ...]
    seed: str
    commitment: str
    seals: tuple[Seal, ...]
    chain: str
    board: View
    is_last: bool
    words: dict[int, tuple[str, ...]]
    """Each side's own text, where orders are free text."""
    private: bool
    sides_have_their_own: bool = False
    """Whether this is the channel's report of a turn that each side was told more about."""
    publishes: bool = False
    """Whether the secrets of the whole campaign came out with it."""
    files: tuple[FileRef, ...] = ()
    ruling_due: RulingDue | None = None
    next_commitment: str | None = None


class TurnReports(Notice, tag="TurnReports"):
    """A turn's report, or one for each of its windows."""

    reports: tuple[Report, ...]
    rulings: tuple[Ruling, ...]


class WarOver(Notice, tag="WarOver"):
    campaign: CampaignRef
    outcome: Event


class NotAllIn(Notice, tag="NotAllIn"):
    turn: TurnRef
    waiting: tuple[str, ...]


class ModeratorsTurn(Notice, tag="ModeratorsTurn"):
    turn: TurnRef
    moderators: People
    all_in: bool


class TurnFailed(Notice, tag="TurnFailed"):
    turn: TurnRef
    moderators: People


class RulingSent(Notice, tag="RulingSent"):
    turn: TurnRef
    side: str | None
    can_open: bool
    how: Literal["sent", "drafted", "with the turn", "noted"] = "sent"
    rolls: tuple[str, ...] = ()
    replaced: str | None = None
    """The text of the draft that this one took the place of."""
    closed: tuple[str, ...] = ()
    """The sides that get no DM of it."""


class Drafted(Fields):
    id: int
    side: str | None
    turn: int
    text: str
    files: tuple[str, ...]
    held_back: str
    """Why it would not go out if a turn opened now."""


class Drafts(Notice, tag="Drafts"):
    turn: TurnRef
    drafts: tuple[Drafted, ...]
    can_open: bool


class Edited(Notice, tag="Edited"):
    by: Person
    change: str
    mid_turn: bool


class Preview(Notice, tag="Preview"):
    events: tuple[Event, ...]
    refused: tuple[Refused, ...]
    board: View


class ConfirmUndo(Notice, tag="ConfirmUndo"):
    campaign: CampaignRef
    window_id: int
    turn: int
    has_secrets: bool
    revives: bool
    has_results: bool = False


class ReplayWaiting(Notice, tag="ReplayWaiting"):
    turn: TurnRef
    moderators: People
