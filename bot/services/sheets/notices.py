"""What the bot can say about the sides' sheets."""

from bot.rules.kind import View
from bot.services.core.notices import CampaignRef, Notice, Said
from bot.services.turns.notices import ConfirmUndo


class SheetsShown(Notice, tag="SheetsShown"):
    campaign: CampaignRef
    view: View
    remark: str
    moderates: bool


class SheetsFile(Notice, tag="SheetsFile"):
    campaign: CampaignRef
    text: str
    remark: str


class SheetsChanged(Notice, tag="SheetsChanged"):
    headline: str
    changes: tuple[str, ...]
    remarks: tuple[str, ...] = ()


class ConfirmUndoOfSheets(Notice, tag="ConfirmUndoOfSheets"):
    question: ConfirmUndo
    changes: tuple[str, ...]


KEEP_SEAT = "You keep your seat, and I will brief you if the moderator brings it in again."


def out_of_the_war(side: str, campaign: str, *, mid_turn: bool) -> Said:
    lost = " Any orders that you saved for this turn no longer count." * mid_turn
    return Said(text=f"{side} is out of the war in {campaign}.{lost} {KEEP_SEAT}")
