"""What is stored about a person, and erasing it."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Text, cast, delete, exists, func, select, union, update
from sqlalchemy.orm import InstrumentedAttribute

from bot.services.campaigns.departures import depart
from bot.services.core.loading import game_by_id
from bot.services.core.notices import NOBODY, Notice
from bot.services.core.transactions import Transactions, Work
from bot.services.privacy.erasing import erase_from_outbox, erase_from_tools, erase_words, erase_writings
from bot.storage.desk_models import Letter, RulingDraft, StoredFile
from bot.storage.models import (
    Campaign,
    DirectMessage,
    Moderator,
    Player,
    Proposal,
    RecordEntry,
    Seat,
    Seating,
    Stage,
    Submission,
    Window,
)
from bot.storage.tool_models import CampaignRoll, MarkerDraw, SavedArmy

_NEVER_AGAIN = datetime(9999, 1, 1, tzinfo=UTC)
"""The time of writing that an erased DM is given. It is later than any copy or edit of the DM, so none is ever read."""


class Holdings(Notice, tag="Holdings"):
    campaigns: int
    messages: int
    rolls: int
    armies: int
    draws: int
    letters: int
    files: int
    drafts: int
    policy_url: str | None
    contact: str | None


class ConfirmErase(Notice, tag="ConfirmErase"):
    leaving: tuple[str, ...]


class Erased(Notice, tag="Erased"):
    off_the_disk_at: datetime | None
    """When stray copies in the database's file will be overwritten, if that has to wait."""


class Privacy:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def holdings(self, user_id: int, policy_url: str | None = None, contact: str | None = None) -> Holdings:
        async with self._transactions.reading() as work:

            async def count(column: InstrumentedAttribute[Any]) -> int:
                return await work.session.scalar(select(func.count()).where(column == user_id)) or 0

            return Holdings(
                campaigns=len(await _campaigns(work, user_id)),
                messages=await count(Submission.user_id),
                rolls=await count(CampaignRoll.user_id),
                armies=await count(SavedArmy.owner_id),
                draws=await count(MarkerDraw.user_id),
                letters=await count(Letter.user_id),
                files=await count(StoredFile.user_id),
                drafts=await count(RulingDraft.user_id),
                policy_url=policy_url,
                contact=contact,
            )

    async def ask_to_erase(self, user_id: int) -> ConfirmErase:
        plays = select(Seat.campaign_id).where(Seat.user_id == user_id, Seat.seating.in_(Seating.live()))
        moderates = select(Moderator.campaign_id).where(Moderator.user_id == user_id)
        live = select(Campaign.name).where(Campaign.stage != Stage.ENDED, Campaign.id.in_(union(plays, moderates)))
        async with self._transactions.reading() as work:
            return ConfirmErase(leaving=tuple(await work.session.scalars(live.order_by(Campaign.id))))

    async def erase(self, user_id: int) -> Erased:
        """Erase a person's id and words.

        Nothing that is hashed into a record changes, so every record still verifies.
        """
        async with self._transactions.writing() as work:
            await work.lock(f"dms:{user_id}")
            theirs = select(Campaign.id).where(Campaign.id.in_(await _campaigns(work, user_id))).order_by(Campaign.id)
            words = {}
            for campaign_id in (await work.session.scalars(theirs.with_for_update(key_share=True))).all():
                game = await game_by_id(work, campaign_id)
                await depart(game, user_id, erased=True)
                words[campaign_id] = await erase_words(game, user_id)
            await _erase_id(work, user_id, list(words))
            await erase_writings(work, user_id)
            await erase_from_tools(work, user_id)
            await erase_from_outbox(work, user_id, words)
            await self._transactions.database.scrubber.owe(work.session)
        return Erased(off_the_disk_at=await self._transactions.scrub())


async def _campaigns(work: Work, user_id: int) -> list[int]:
    found = union(
        select(Seat.campaign_id).where(Seat.user_id == user_id),
        select(Moderator.campaign_id).where(Moderator.user_id == user_id),
        select(RecordEntry.campaign_id).where(RecordEntry.user_id == user_id),
        select(Window.campaign_id).join(Submission).where(Submission.user_id == user_id),
    )
    return sorted(await work.session.scalars(found))


async def _erase_id(work: Work, user_id: int, left: list[int]) -> None:
    """Take a person's id and messages out of the campaigns' rows.

    Only seats in the campaigns of `left` are erased. A seat taken meanwhile in another counts as taken afterwards, and
    stays.
    """
    seats = update(Seat).where(Seat.user_id == user_id, Seat.campaign_id.in_(left))
    seated = exists().where(Seat.user_id == user_id)
    for statement in (
        seats.values(user_id=NOBODY, briefing_message_id=None, dms_closed=False, refuses=[]),
        update(Proposal).where(Proposal.user_id == user_id).values(user_id=None),
        update(Window).where(Window.called_by == user_id).values(called_by=None),
        update(RecordEntry).where(RecordEntry.user_id == user_id).values(user_id=None, words=None),
        update(Submission)
        .where(Submission.user_id == user_id)
        .values(user_id=None, source_id=0, text="", reading={}, unreadable=[]),
        update(DirectMessage)
        .where(DirectMessage.user_id == user_id)
        .values(user_id=NOBODY, written_at=_NEVER_AGAIN, window_id=None, held=False)
        .values(digest="", typed="", attached="", unreadable=[]),
        delete(Player).where(Player.user_id == user_id, ~seated),
    ):
        await work.session.execute(statement)
    moderated = select(Window).where(cast(Window.moderators, Text).contains(str(user_id)))
    for window in (await work.session.scalars(moderated.with_for_update(key_share=True))).all():
        window.moderators = [other for other in window.moderators if other != user_id]
