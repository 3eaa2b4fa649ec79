"""The end of a campaign, and what is published then. The orders of a window that never resolved stay unread."""

from sqlalchemy import select, update

from bot.rules.kind import MODERATORS
from bot.services.core.game import Game
from bot.services.turns.issuing import publish_unused_seeds
from bot.storage.models import Event, Phase, Sheet, Stage, Window


async def end_campaign(game: Game, *, has_secrets: bool) -> None:
    """End a campaign, whether it was won or stopped, and publish all that was promised for its end."""
    game.campaign.stage = Stage.ENDED
    await publish_unused_seeds(game)
    if has_secrets:
        await _publish_secrets(game)


async def _publish_secrets(game: Game) -> None:
    session, now = game.work.session, game.work.now
    played = (Window.campaign_id == game.campaign.id) & Window.phase.in_((Phase.RESOLVED, Phase.UNDONE))
    windows = select(Window.id).where(played)
    for table in (Event, Sheet):
        withheld = update(table).where(table.window_id.in_(windows), table.released_at.is_(None))
        # Orders that were sent to the umpires alone were promised to stay with them.
        withheld = withheld.where(table.audience != MODERATORS)
        await session.execute(withheld.values(released_at=now))
    sealed = update(Window).where(played, Window.seed_released_at.is_(None))
    await session.execute(sealed.values(seed_released_at=now))
    game.campaign.secrets_published = True
