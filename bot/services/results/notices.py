"""What the bot can say about battles at the table."""

from bot.rules.kind import View
from bot.rules.optional import Contest
from bot.services.core.notices import Fields, FileRef, MaybePerson, Notice, OwnWords, People, TurnRef


class Told(Fields):
    story: OwnWords
    photos: tuple[FileRef, ...]


class Proposed(Notice, tag="Proposed"):
    """A result that does not count yet."""

    turn: TurnRef
    proposal_id: int
    contest: Contest
    result: str
    by: MaybePerson
    asked: People
    """Who is to confirm it or, once it is disputed, to rule on it."""
    disputed: bool = False
    told: Told | None = None


class Settled(Notice, tag="Settled"):
    turn: TurnRef
    contest: Contest
    result: str
    by: MaybePerson = None
    confirmed_by: MaybePerson = None
    told: Told | None = None


class BattleSheet(Notice, tag="BattleSheet"):
    turn: TurnRef
    contest: Contest
    sheet: View
    players: People = ()
    proposed: Proposed | None = None
    settled: Settled | None = None


class SheetToPrint(Notice, tag="SheetToPrint"):
    of: BattleSheet


class BattleLine(Fields):
    contest: Contest
    state: str


class BattleList(Notice, tag="BattleList"):
    turn: TurnRef
    lines: tuple[BattleLine, ...]
