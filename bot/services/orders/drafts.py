"""A side's orders while its window is open, and when that makes it "in"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import Field

from bot.rules.kind import Orders, Reading
from bot.rules.reading import merging
from bot.rules.reading.merging import Merged, Message
from bot.rules.reading.styles import SavedOrder, Style
from bot.rules.reading.submission import Glance, Understood, glance
from bot.rules.reading.words import Word
from bot.rules.states import blank_sheet
from bot.services.core.game import Game
from bot.services.core.giving_way import worked_out
from bot.services.core.notices import Fields
from bot.services.core.transactions import Work

QUIET_TIME = timedelta(minutes=10)
"""How long after its last change a side with a full set of orders counts as in."""
TAKEN_OUT = "I have taken your side out, so that the turn waits for you. Say ready again when you are done."
_QUICK_TO_READ = 3_000
"""In characters, with more counted for each line."""
_A_LINE = 20


class Draft(Fields):
    entries: dict[str, SavedOrder] = Field(default_factory=dict)
    held: dict[str, SavedOrder] = Field(default_factory=dict)
    """Orders that were read but are in doubt. They count for nothing until a player saves them."""
    stance: Word | None = None
    said_ready: bool = False
    """Whether it ever did in this window, which shows that the side is not absent."""
    in_at: datetime | None = None
    readers: tuple[int, ...] = ()
    """The seats that may know why the side is in or waiting."""

    def orders(self) -> Orders:
        return {unit: entry.order for unit, entry in self.entries.items()}

    def seen_by(self, seat_id: int) -> Orders:
        return merging.seen_by(self.entries, seat_id)


@dataclass(frozen=True)
class Sent:
    message: Message
    sent_at: datetime
    received_at: datetime
    before_a_change: bool = False
    """Sent before the moderator's last change, so its Ready was for a board that is gone."""


@dataclass(frozen=True)
class Taken:
    understood: Understood
    remarks: tuple[str, ...]


def is_long(*texts: str) -> bool:
    return sum(len(text) + _A_LINE * (text.count("\n") + text.count(";") + 1) for text in texts) > _QUICK_TO_READ


async def glanced(work: Work, text: str, style: Style) -> Glance:
    return await worked_out(work, glance, text, style, slow=True) if is_long(text) else glance(text, style)


async def amend(game: Game, side: int, draft: Draft, sent: Sequence[Sent], latest: Sent | None) -> tuple[Draft, Taken]:
    """Read submissions and merge them into a draft, in order. Returns it, and how `latest` was taken."""
    units = [unit.code for unit in blank_sheet(game.seen_by(side))[0] if not unit.optional]
    messages = [each.message for each in sent]
    slow = is_long(*(each.text for each in messages))
    entries, held, merged = await game.ask(
        side, merging.merge, side, units, draft.entries, draft.held, messages, slow=slow
    )
    draft, taken = (
        draft.model_copy(update={"entries": entries, "held": held}),
        Taken(Understood(Reading(), frozenset(), None), ()),
    )
    for each, result in zip(sent, merged, strict=True):
        draft, remark = _with_stance(draft, each, result)
        if each is latest:
            taken = Taken(result.understood, (*result.understood.reading.remarks, *filter(None, [remark])))
    return draft, taken


def _with_stance(draft: Draft, sent: Sent, merged: Merged) -> tuple[Draft, str | None]:
    """Work out whether the side is in after one message, with a remark if that may surprise its writer."""
    said, reading, remark = merged.understood.stance, merged.understood.reading, None
    needs_writer = reading.needs_writer
    stance, in_at = (draft.stance, draft.in_at) if sent.message.seat_id in draft.readers else (None, None)
    if merged.changed or needs_writer:
        if stance is Word.READY and not merged.changed and not said:
            remark = TAKEN_OUT
        stance, in_at = None if stance is Word.READY else stance, None
    if sent.before_a_change and said is Word.READY:
        remark = "Something has changed since you sent that, so say ready again."
    else:
        stance = said or stance
    if stance is Word.READY:
        in_at = min(in_at or sent.received_at, sent.received_at)
    elif stance is Word.UNREADY or needs_writer or not merged.complete:
        in_at = None
    else:
        in_at = in_at or sent.received_at + QUIET_TIME
    said_ready = draft.said_ready or stance is Word.READY
    changes = {"stance": stance, "said_ready": said_ready, "in_at": in_at, "readers": sent.message.readers}
    return draft.model_copy(update=changes), remark
