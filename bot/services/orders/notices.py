"""What the bot can say about a side's orders."""

from datetime import datetime
from typing import Literal

from bot.rules.kind import Choice, Goal, Guide, Question, Refused, View
from bot.services.core.notices import CampaignRef, Fields, MaybePerson, Notice, OwnWords, People, SideStatus, TurnRef


class OrderLine(Fields):
    code: str
    name: str
    detail: str
    order: OwnWords
    source: Literal["new", "saved", "default", "held"]
    optional: bool = False
    own_words: bool = False

    @property
    def is_unordered_unit(self) -> bool:
        return self.source == "default" and not self.optional


class Standing(Notice, tag="Standing"):
    """A side's orders as one of its players may see them."""

    turn: TurnRef
    side: str
    lines: tuple[OrderLine, ...]
    joined_late: bool
    stance: Literal["in", "counting down", "unready", "waiting"]
    in_at: datetime | None
    others: tuple[SideStatus, ...]
    can_repeat: bool
    held: tuple[OrderLine, ...] = ()
    held_message_id: int = 0
    """The latest message that a held order came in."""
    goal: Goal = Goal()


class Receipt(Notice, tag="Receipt"):
    standing: Standing
    refused: tuple[Refused, ...] = ()
    remarks: tuple[str, ...] = ()
    question: Question | None = None
    cleared: bool = False
    teammate: MaybePerson = None
    """Who made the change, if it was not the reader."""
    only_stance: bool = False
    """The teammate said ready or unready, and changed no order."""


class Choices(Notice, tag="Choices"):
    turn: TurnRef
    units: tuple[OrderLine, ...]
    choices: tuple[Choice, ...]
    not_offered: tuple[str, ...] = ()


class AttackOdds(Notice, tag="AttackOdds"):
    turn: TurnRef
    view: View


class Offer(Fields):
    campaign: CampaignRef
    side: str
    turn: int
    step: int
    early: bool = False
    """Whether the side's part in this turn has yet to begin."""
    mid_turn: bool = False
    """Whether the turn before goes on, in a window in which the side has no part."""
    teammates: People = ()


class Held(Notice, tag="Held"):
    """A DM that is kept until its author says where it belongs."""

    message_id: int
    offers: tuple[Offer, ...]


class WhichCampaign(Notice, tag="WhichCampaign"):
    offers: tuple[Offer, ...]


class Help(Notice, tag="Help"):
    guide: Guide | None = None
    goal: Goal = Goal()


class ProxyReceipt(Notice, tag="ProxyReceipt"):
    side: str
    saved: tuple[str, ...]
    refused: tuple[Refused, ...]
    remarks: tuple[str, ...]
