"""The edits that a campaign has had, on which the limit for its next one depends."""

from sqlalchemy import select

from bot.rules.kind import Edit
from bot.services.game import Game
from bot.storage.models import RecordEntry


async def past_edits(game: Game) -> list[Edit]:
    """Return them as they were typed. Those of undone turns count too."""
    ours = (RecordEntry.campaign_id == game.campaign.id) & (RecordEntry.type == "edit")
    typed = await game.work.session.scalars(select(RecordEntry.entry["edit"]).where(ours))
    return [Edit(each["target"], each["field"], each["value"]) for each in typed]
