"""What the bot can say about a side's orders."""

from datetime import datetime
from typing import Literal

from bot.rules.kind import Choice, Guide, Question, Refused, View
from bot.services.core.notices import CampaignRef, Fields, Notice, SideStatus, TurnRef


class OrderLine(Fields):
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


class AttackOdds(Notice):
    turn: TurnRef
    view: View


class Offer(Fields):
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


class ProxyReceipt(Notice):
    side: str
    saved: tuple[str, ...]
    refused: tuple[Refused, ...]
    remarks: tuple[str, ...]
