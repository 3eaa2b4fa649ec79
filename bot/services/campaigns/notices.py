"""What the bot can say about a campaign as a whole."""

from typing import Literal

from bot.rules.kind import View
from bot.services.core.notices import CampaignRef, Fields, Notice, SideStatus, TurnRef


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


class Listing(Fields):
    campaign: CampaignRef
    progress: str
    role: str | None


class CampaignList(Notice):
    campaigns: tuple[Listing, ...]


class ConfirmEnd(Notice):
    campaign: CampaignRef
    publishes: bool
    can_undo: bool


class SettingsShown(Notice):
    lines: tuple[str, ...]
    moderators: tuple[int, ...]
