"""What the bot can say about a campaign as a whole."""

from typing import Literal

from bot.rules.drafting import Switch
from bot.rules.kind import Goal, Topic, View
from bot.services.core.notices import CampaignRef, Fields, FileRef, Notice, People, SideStatus, Subject, TurnRef


class Lobby(Notice, tag="Lobby"):
    campaign: CampaignRef
    title: str
    moderators: People
    sides: tuple[SideStatus, ...]
    board: View
    facts: tuple[str, ...] = ()
    aims: tuple[tuple[str, ...], ...] = ()
    """How each side wins."""
    rolled_scenario: str | None = None
    """The text of the scenario's file, if it was rolled at random."""
    terms: tuple[str, ...] = ()
    started: bool = False
    can_set_up: bool = False


class SetUpMenu(Notice, tag="SetUpMenu"):
    campaign: CampaignRef
    news: str
    sides: tuple[str, ...]
    clock: tuple[str, ...]
    sizes: tuple[str, ...]
    size: str | None
    switches: tuple[Switch, ...]
    tasks: tuple[str, ...]
    can_reroll: bool


class WhichTarget(Notice, tag="WhichTarget"):
    campaign: CampaignRef
    task: str
    targets: tuple[str, ...]
    page: int
    at_once: bool
    """Whether picking one makes the edit, with nothing to type."""


class ConfirmReroll(Notice, tag="ConfirmReroll"):
    campaign: CampaignRef
    size: str | None
    lost: tuple[str, ...]
    revision: int


class ScenarioFile(Notice, tag="ScenarioFile"):
    campaign: CampaignRef
    text: str
    started: bool
    has_house_tables: bool


class EmptySides(Notice, tag="EmptySides"):
    campaign: CampaignRef
    has_computer: bool
    sides: tuple[str, ...]


class Joined(Notice, tag="Joined"):
    campaign: CampaignRef
    side: str
    seating: Literal["asking", "next turn", "seated"]


class JoinRequest(Notice, tag="JoinRequest"):
    campaign: CampaignRef
    seat_id: int
    user_id: Subject
    side: SideStatus


class Teammates(Notice, tag="Teammates"):
    campaign: CampaignRef
    side: str
    others: People


class Board(Notice, tag="Board"):
    campaign: CampaignRef
    turn: int | None
    board: View
    maps: tuple[FileRef, ...] = ()


class Status(Notice, tag="Status"):
    campaign: CampaignRef
    title: str
    stage: Literal["lobby", "open", "resolving", "failed", "held", "ruling", "ended"]
    turn: TurnRef | None
    moderators: People
    sides: tuple[SideStatus, ...]
    commitment: str | None
    news: str | None
    goal: Goal = Goal()


class Rules(Notice, tag="Rules"):
    campaign: CampaignRef
    topics: tuple[Topic, ...]


class History(Notice, tag="History"):
    campaign: CampaignRef
    turns: tuple[tuple[int, str], ...]


class Listing(Fields):
    campaign: CampaignRef
    progress: str
    role: str | None


class CampaignList(Notice, tag="CampaignList"):
    campaigns: tuple[Listing, ...]


class ConfirmEnd(Notice, tag="ConfirmEnd"):
    campaign: CampaignRef
    publishes: bool
    can_undo: bool


class SettingsShown(Notice, tag="SettingsShown"):
    lines: tuple[str, ...]
    moderators: People
