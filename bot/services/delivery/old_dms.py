"""Forgetting old DMs. A DM from before the time up to which they are forgotten is never taken in."""

from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select

from bot.services.core import files
from bot.services.core.notices import NOBODY
from bot.services.core.snowflakes import first_id_at
from bot.services.core.transactions import Work
from bot.storage.desk_models import StoredFile
from bot.storage.models import DirectMessage, Heartbeat, Phase, Window

DAYS_KEPT = 30
_BATCH = 500


async def is_forgotten(work: Work, moment: datetime) -> bool:
    """Say whether a DM of that time may have been answered, though it has no row."""
    before = await work.session.scalar(select(Heartbeat.dms_forgotten_before))
    return before is not None and moment < before


async def forget_old_dms(work: Work) -> bool:
    """Delete some old DMs, and return whether there are more. Call it only when no DM is unread."""
    heartbeat = await work.session.get(Heartbeat, 1)
    if heartbeat is None:
        return False
    before = work.now - timedelta(days=DAYS_KEPT)
    heartbeat.dms_forgotten_before = max(before, heartbeat.dms_forgotten_before or before)
    in_play = (Phase.OPEN, Phase.LOCKED, Phase.FAILED)
    old = select(DirectMessage.id).where(
        DirectMessage.id < first_id_at(before),
        (DirectMessage.written_at < before) | (DirectMessage.user_id == NOBODY),
        ~exists().where(Window.id == DirectMessage.window_id, Window.phase.in_(in_play)),
    )
    ids = (await work.session.scalars(old.limit(_BATCH).with_for_update(skip_locked=True))).all()
    await work.session.execute(delete(DirectMessage).where(DirectMessage.id.in_(ids)))
    await files.drop(work, StoredFile.campaign_id.is_(None), StoredFile.source_id.in_(ids))
    return len(ids) == _BATCH
