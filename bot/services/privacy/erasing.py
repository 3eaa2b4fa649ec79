"""Finding a person's id and words inside stored JSON: orders, table tools and posts that wait to be sent."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Text, cast, delete, func, select

from bot.rules import proof
from bot.rules.reading.words import Word
from bot.services.core.game import Game
from bot.services.core.loading import game_by_id
from bot.services.core.notices import NOBODY, Notice
from bot.services.core.transactions import Address, Work
from bot.services.delivery.lost_channels import CutOff, notice_ended
from bot.services.orders.drafts import Draft
from bot.services.tools.army_store import lock_armies
from bot.services.tools.rolls import Rolled
from bot.services.turns.notices import Report
from bot.storage.desk_models import Letter, LetterCopy, RulingDraft, StoredFile, Tale
from bot.storage.models import Destination, Outgoing, Phase, RecordEntry, Sheet, Submission, Window
from bot.storage.tool_models import CampaignRoll, MarkerDraw, SavedArmy

_DIGEST = len(proof.words_digest(""))

_Authors = dict[tuple[int, str], dict[int, set[int | None]]]
"""The people who wrote some words in each turn, by side and by the words' digest."""


async def erase_words(game: Game, user_id: int) -> set[str]:
    """Blank the person's words in every copy of their orders. Returns those words, and their rulings."""
    session, here = game.work.session, Window.campaign_id == game.campaign.id
    rulings = select(RecordEntry.words).where(
        RecordEntry.campaign_id == game.campaign.id, RecordEntry.user_id == user_id
    )
    erased = {words for words in await session.scalars(rulings) if words}
    erased.update(filter(None, await session.scalars(select(Tale.text).where(Tale.user_id == user_id))))
    own = select(Submission.window_id, Submission.side).join(Window).where(here, Submission.user_id == user_id)
    written = {(window_id, side) for window_id, side in await session.execute(own)}
    sides = {side for _, side in written}
    found = await session.execute(select(Sheet, Window).join(Window).where(here, Sheet.side.in_(sides)))
    sheets = [(sheet, window) for sheet, window in found]
    authors = await _authors(game, sheets)
    for sheet, window in sheets:
        theirs = {
            order.words
            for stored in (sheet.draft, sheet.base)
            for unit, order in Draft.model_validate(stored).orders().items()
            if order.words and _written_by(authors[sheet.side, unit[-_DIGEST:]], window.turn) == {user_id}
        }
        if theirs:
            sheet.draft, sheet.base = _blanked(sheet.draft, theirs), _blanked(sheet.base, theirs)
            erased |= theirs
        if window.phase is Phase.OPEN and (theirs or (window.id, sheet.side) in written):
            # A teammate's late message would otherwise have the sheet worked out again from text that is gone.
            latest = select(func.max(Submission.id)).where(Submission.window_id == window.id)
            sheet.base, sheet.base_submission_id = sheet.draft, await session.scalar(latest) or 0
    return erased


async def _authors(game: Game, sheets: Sequence[tuple[Sheet, Window]]) -> _Authors:
    """Find who wrote each side's words in each turn. Saying `same` repeats words, and does not make them one's own."""
    held = {
        (sheet.side, window.turn, unit[-_DIGEST:])
        for sheet, window in sheets
        for unit in sheet.draft.get("entries", ())
    }
    rows = await game.work.session.execute(
        select(Submission.side, Window.turn, Submission.user_id, Submission.reading)
        .join(Window)
        .where(Window.campaign_id == game.campaign.id, Submission.side.in_({sheet.side for sheet, _ in sheets}))
    )
    authors: _Authors = defaultdict(lambda: defaultdict(set))
    for side, turn, user_id, reading in rows:
        for order in reading.get("orders", ()):
            digest = order.split()[0][-_DIGEST:]
            if Word.SAME not in reading["words"] or (side, turn - 1, digest) not in held:
                authors[side, digest][turn].add(user_id)
    return authors


def _written_by(authors: Mapping[int, set[int | None]], turn: int) -> set[int | None]:
    earlier = [each for each in authors if each <= turn]
    return authors[max(earlier)] if earlier else set()


def _blanked(draft: dict[str, Any], words: Collection[str]) -> dict[str, Any]:
    entries = {
        unit: entry | {"order": entry["order"] | {"words": ""}} if entry["order"].get("words") in words else entry
        for unit, entry in draft.get("entries", {}).items()
    }
    return draft | {"entries": entries}


async def erase_writings(work: Work, user_id: int) -> None:
    """Delete a person's files, letters, drafts and tales, and their copies of other people's letters."""
    for model in (StoredFile, Letter, LetterCopy, RulingDraft, Tale):
        await work.session.execute(delete(model).where(model.user_id == user_id))


async def erase_from_tools(work: Work, user_id: int) -> None:
    """Delete a person's armies, and take them out of allowances, rolls and draws.

    Rolls and draws keep their numbers and dice, so that a gap never looks like a hidden one.
    """
    session = work.session
    await lock_armies(work, user_id)
    await session.execute(delete(SavedArmy).where(SavedArmy.owner_id == user_id))
    allowed = select(SavedArmy).where(cast(SavedArmy.army, Text).contains(str(user_id)))
    for army in await session.scalars(allowed.with_for_update()):
        army.army = _without_id(army.army, user_id)
    for roll in await session.scalars(select(CampaignRoll).where(CampaignRoll.user_id == user_id).with_for_update()):
        roll.user_id, roll.request_id = NOBODY, 0
        roll.result = (
            Rolled.model_validate(roll.result).without(user_id, ()).model_dump(mode="json", exclude_defaults=True)
        )
    for draw in await session.scalars(select(MarkerDraw).where(MarkerDraw.user_id == user_id).with_for_update()):
        draw.user_id, draw.request_id = NOBODY, 0
        draw.draw = _unnamed(draw.draw)


def _unnamed(platoon: dict[str, Any]) -> dict[str, Any]:
    names = {name: f"Specialist {number}" for number, name in enumerate(platoon["muster"]["specialists"], 1)}
    return platoon | {
        "muster": platoon["muster"] | {"name": "", "specialists": list(names.values())},
        "offers": [offer | {"name": names[offer["name"]]} for offer in platoon["offers"]],
        "confidence": {names.get(unit, unit): level for unit, level in platoon["confidence"].items()},
        "record": [entry | {"unit": names.get(entry["unit"], entry["unit"])} for entry in platoon["record"]],
    }


def _without_id(value: Any, user_id: int) -> Any:
    if isinstance(value, dict):
        return {key: _without_id(each, user_id) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_id(each, user_id) for each in value if each != user_id]
    return NOBODY if value == user_id else value


async def erase_from_outbox(work: Work, user_id: int, words: Mapping[int, set[str]]) -> None:
    """Delete the waiting posts that are to or only about a person, and take their id and words out of the rest.

    `words` are what was erased in each campaign.
    """
    session, address = work.session, str(Address(True, user_id))
    wanted = Outgoing.notice.contains(str(user_id)) | Outgoing.campaign_id.in_(words) | Outgoing.campaign_id.is_(None)
    waiting = select(Outgoing).where(wanted | (Outgoing.address == address)).order_by(Outgoing.id).with_for_update()
    for outgoing in (await session.scalars(waiting)).all():
        notice = Notice.load(outgoing.type, outgoing.notice)
        if outgoing.address == address or notice.is_only_about(user_id):
            await session.delete(outgoing)
            if isinstance(notice, CutOff):
                await notice_ended(await game_by_id(work, notice.campaign.id), delivered=False)
            continue
        if isinstance(notice, Report) and words.get(notice.campaign.id):
            # Its words have their rolls written into them, so they are made again from the blanked orders.
            notice = notice.model_copy(update={"words": await _words_now(work, notice)})
        theirs = words.get(outgoing.campaign_id, ()) if outgoing.campaign_id else set().union(*words.values())
        outgoing.notice = notice.without(user_id, theirs).model_dump_json()
    await session.execute(delete(Destination).where(Destination.address == address))


async def _words_now(work: Work, report: Report) -> dict[int, tuple[str, ...]]:
    game = await game_by_id(work, report.campaign.id)
    sheets = select(Sheet).join(Window).where(Window.campaign_id == report.campaign.id, Window.chain == report.chain)
    return {
        sheet.side: game.style.quoted(
            Draft.model_validate(sheet.draft).orders(), [event for event in report.events if event.side == sheet.side]
        )
        for sheet in await work.session.scalars(sheets)
        if sheet.side in report.words
    }
