"""What the bot can say about the sides' sheets."""

from bot.rules.kind import View
from bot.services.core.notices import CampaignRef, Notice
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
