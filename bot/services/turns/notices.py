"""What the bot can say in the life of a turn."""

from bot.rules.kind import Event, Guide, Refused, View
from bot.rules.picture import Picture
from bot.services.core.notices import CampaignRef, Fields, Notice, SideStatus, TurnRef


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


class Seal(Fields):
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


class RulingDue(Notice):
    turn: TurnRef
    moderators: tuple[int, ...]


class RulingSent(Notice):
    turn: TurnRef
    side: str | None
    can_open: bool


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
