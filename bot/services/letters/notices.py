"""What the bot can say about letters."""

from typing import Literal

from bot.services.core.notices import CampaignRef, Fields, FileRef, Notice, Subject
from bot.services.orders.notices import Offer


class LetterShown(Notice, tag="LetterShown"):
    campaign: CampaignRef
    author: Subject
    source_id: int
    number: int
    side_id: int | None
    """Its writer's side, or None for a moderator."""
    sender: str
    to: tuple[str, ...]
    turn: int
    text: str
    files: tuple[FileRef, ...]
    role: Literal["sent", "got", "umpire", "holds"]
    """How its reader comes to have it."""
    fate: str = ""
    """What has become of it. Only a moderator who holds it is told."""
    is_settled: bool = True


class LetterSent(Notice, tag="LetterSent"):
    campaign: CampaignRef
    got: tuple[str, ...]
    held_for: tuple[str, ...]
    refused: tuple[str, ...]
    closed: tuple[str, ...]
    """Those who got it, but whose DMs are closed."""
    has_files: bool


class ModeratorPlays(Notice, tag="ModeratorPlays"):
    """Asks before a letter goes to a moderator who holds a side."""

    campaign: CampaignRef
    source_id: int
    number: int
    text: str
    sides: tuple[str, ...]
    has_others: bool
    seal: str
    """Stands for the readers that the question named."""


class Part(Fields):
    to: str
    text: str


class Possible(Fields):
    """What a DM would mean in one campaign."""

    campaign: CampaignRef
    seal: str
    """Stands for this reading, so that its button sends nothing else."""
    letters: tuple[Part, ...]
    orders: str
    problem: str
    choices: tuple[tuple[str, str], ...]
    """If its address fits nobody, each name that it could be for, with its value in a menu."""
    files_go_with: str


class LetterOrOrders(Notice, tag="LetterOrOrders"):
    message_id: int
    readings: tuple[Possible, ...]
    offers: tuple[Offer, ...]


class LetterBox(Notice, tag="LetterBox"):
    campaign: CampaignRef
    letters: tuple[LetterShown, ...]
    page: int
    has_more: bool
    refuses: tuple[str, ...]


class Refusing(Notice, tag="Refusing"):
    campaign: CampaignRef
    side_id: int
    side: str
    refuses: bool
