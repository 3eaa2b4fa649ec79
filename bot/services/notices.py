"""Everything that the bot can say. A notice holds only what its viewer may know, as plain text."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from bot.rules.kind import Choice, Event, Guide, Question, Refused, View
from bot.rules.picture import Picture


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Notice(Part):
    """Queued notices are stored under their class's name."""

    @staticmethod
    def load(name: str, stored: str) -> "Notice":
        return next(kind for kind in Notice.__subclasses__() if kind.__name__ == name).model_validate_json(stored)


class CampaignRef(Part):
    id: int
    name: str
    channel_id: int


class TurnRef(Part):
    campaign: CampaignRef
    window_id: int
    turn: int
    stage: str | None
    deadline: datetime
    moderator_resolves: bool
    paused: bool
    free_text: bool = False


class SideStatus(Part):
    name: str
    players: tuple[int, ...]
    computer: bool = False
    state: Literal["in", "waiting"] | None = None


class Said(Notice):
    """A sentence or two, after the name of whoever it is about."""

    text: str
    about: int | None = None
    ping: tuple[int, ...] = ()
    refusal: bool = False


class Lobby(Notice):
    campaign: CampaignRef
    title: str
    moderators: tuple[int, ...]
    sides: tuple[SideStatus, ...]
    board: View
    facts: tuple[str, ...] = ()
    rolled_scenario: str | None = None
    """A random scenario, as a file."""


class EmptySides(Notice):
    campaign: CampaignRef
    has_computer: bool
    sides: tuple[str, ...]


class Joined(Notice):
    campaign: CampaignRef
    side: str
    seating: Literal["asking", "next turn", "seated"]
    running: bool


class JoinRequest(Notice):
    campaign: CampaignRef
    seat_id: int
    user_id: int
    side: SideStatus


class Teammates(Notice):
    campaign: CampaignRef
    side: str
    others: tuple[int, ...]


class Opening(Notice):
    turn: TurnRef
    sides: tuple[SideStatus, ...]
    board: View | None
    """None when a report has just shown it."""
    has_board: bool
    commitment: str


class Briefing(Notice):
    turn: TurnRef
    side: str
    news: str | None
    view: View
    map: Picture | None
    guide: Guide | None
    can_repeat: bool


class OrderLine(Part):
    code: str
    name: str
    detail: str
    order: str
    source: Literal["new", "saved", "default"]
    optional: bool = False
    own_words: bool = False

    @property
    def is_unordered_unit(self) -> bool:
        return self.source == "default" and not self.optional


class Standing(Notice):
    """A side's orders as one of its players may see them."""

    turn: TurnRef
    side: str
    lines: tuple[OrderLine, ...]
    joined_late: bool
    stance: Literal["in", "counting down", "unready", "waiting"]
    in_at: datetime | None
    others: tuple[SideStatus, ...]
    can_repeat: bool


class Receipt(Notice):
    standing: Standing
    refused: tuple[Refused, ...] = ()
    remarks: tuple[str, ...] = ()
    question: Question | None = None
    cleared: bool = False
    teammate: int | None = None
    """Who made the change, if it was not the reader."""
    only_stance: bool = False
    """The teammate said ready or unready, and changed no order."""


class Choices(Notice):
    turn: TurnRef
    units: tuple[OrderLine, ...]
    choices: tuple[Choice, ...]


class Odds(Notice):
    turn: TurnRef
    view: View


class Offer(Part):
    campaign: CampaignRef
    side: str
    turn: int
    step: int
    early: bool = False
    """Whether the side's part in this turn has yet to begin."""
    teammates: tuple[int, ...] = ()


class Held(Notice):
    """A DM that is kept until its author says where it belongs."""

    message_id: int
    offers: tuple[Offer, ...]


class WhichCampaign(Notice):
    offers: tuple[Offer, ...]


class Help(Notice):
    guide: Guide | None = None


class Seal(Part):
    side: str
    salt: str
    orders: str
    hash: str


class Report(Notice):
    campaign: CampaignRef
    turn: int
    closing: str
    called_by: int | None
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
    publishes: bool = False
    """Whether the secrets of the whole campaign came out with it."""


class Ruling(Notice):
    campaign: CampaignRef
    turn: int
    side: str | None
    text: str
    undone: bool = False


class TurnReports(Notice):
    """A turn's report, or one for each of its windows."""

    reports: tuple[Report, ...]
    rulings: tuple[Ruling, ...]


class WarOver(Notice):
    campaign: CampaignRef
    outcome: Event


class Board(Notice):
    campaign: CampaignRef
    turn: int | None
    board: View


class Status(Notice):
    campaign: CampaignRef
    title: str
    stage: Literal["lobby", "open", "resolving", "failed", "held", "ruling", "ended"]
    turn: TurnRef | None
    moderators: tuple[int, ...]
    sides: tuple[SideStatus, ...]
    commitment: str | None
    news: str | None


class History(Notice):
    campaign: CampaignRef
    turns: tuple[tuple[int, str], ...]


class Listing(Part):
    campaign: CampaignRef
    progress: str
    role: str | None


class CampaignList(Notice):
    campaigns: tuple[Listing, ...]


class NotAllIn(Notice):
    turn: TurnRef
    waiting: tuple[str, ...]


class ModeratorsTurn(Notice):
    turn: TurnRef
    moderators: tuple[int, ...]
    all_in: bool


class TurnFailed(Notice):
    turn: TurnRef
    moderators: tuple[int, ...]


class NewDeadline(Notice):
    turn: TurnRef
    why: str
    by: int | None = None
    ping: tuple[int, ...] = ()


class ConfirmEnd(Notice):
    campaign: CampaignRef
    publishes: bool
    can_undo: bool


class ChannelTrouble(Notice):
    campaign: CampaignRef
    cause: str


class Reminder(Notice):
    turn: TurnRef
    side: str
    ping: int | None
    """Set when it is posted in the channel, for a player whose DMs are closed."""


class SettingsShown(Notice):
    lines: tuple[str, ...]
    moderators: tuple[int, ...]


class RulingDue(Notice):
    turn: TurnRef
    moderators: tuple[int, ...]


class RulingSent(Notice):
    turn: TurnRef
    side: str | None
    can_open: bool


class ProxyReceipt(Notice):
    side: str
    saved: tuple[str, ...]
    refused: tuple[Refused, ...]
    remarks: tuple[str, ...]


class Edited(Notice):
    by: int
    change: str
    mid_turn: bool


class Preview(Notice):
    events: tuple[Event, ...]
    refused: tuple[Refused, ...]
    board: View


class ConfirmUndo(Notice):
    campaign: CampaignRef
    window_id: int
    turn: int
    has_secrets: bool
    revives: bool


class ReplayWaiting(Notice):
    turn: TurnRef
    moderators: tuple[int, ...]
