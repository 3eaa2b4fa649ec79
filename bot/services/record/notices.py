"""What the bot can say about a campaign's record."""

from datetime import datetime

from bot.rules.kind import Refused
from bot.services.core.notices import CampaignRef, Fields, Notice


class Submitted(Fields):
    by: int | None
    proxy: bool
    at: datetime
    text: str
    erased: bool
    read_as: tuple[str, ...]
    refused: tuple[Refused, ...]


class SideSubmissions(Fields):
    side: str
    note: str
    submissions: tuple[Submitted, ...] | None
    """None if they are not this viewer's to see."""
    left_out: bool = False


class Submissions(Notice):
    turn: int
    sides: tuple[SideSubmissions, ...]
    has_more: bool = False


class Deed(Fields):
    by: int | None
    at: datetime
    text: str


class Deeds(Notice):
    campaign: CampaignRef
    deeds: tuple[Deed, ...]
    chain: str
    has_more: bool = False


class Export(Notice):
    campaign: CampaignRef
    chain: str
    parts: int
    """How many files the record is in. 0 if it is past the limit, so that nothing could read it."""
    withholds: bool
    hides_state: bool = False


class ImportPosted(Notice):
    by: int
    turn: int
    over: bool
    chain: str
    not_replayed: int
