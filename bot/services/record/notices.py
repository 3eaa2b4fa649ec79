"""What the bot can say about a campaign's record."""

from datetime import datetime

from bot.rules.kind import Refused
from bot.services.core.notices import CampaignRef, Fields, MaybePerson, Notice, Person


class Submitted(Fields):
    by: MaybePerson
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
    """What the side sent, or None if that is not this viewer's to see."""
    left_out: bool = False


class Submissions(Notice, tag="Submissions"):
    turn: int
    sides: tuple[SideSubmissions, ...]
    has_more: bool = False


class Deed(Fields):
    by: MaybePerson
    at: datetime
    text: str


class Deeds(Notice, tag="Deeds"):
    campaign: CampaignRef
    deeds: tuple[Deed, ...]
    chain: str
    has_more: bool = False


class Export(Notice, tag="Export"):
    campaign: CampaignRef
    chain: str
    parts: int
    """How many files the record is in. 0 if it is past the limit, so that nothing could read it."""
    withholds: bool
    hides_state: bool = False
    in_one_zip: bool = False


class ImportPosted(Notice, tag="ImportPosted"):
    by: Person
    turn: int
    over: bool
    chain: str
    not_replayed: int
