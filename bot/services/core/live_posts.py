"""Posts that stand for something in a campaign. Each new entry of its record has them edited, until they retire."""

from enum import StrEnum, auto

from sqlalchemy import delete, select

from bot.services.core.game import Game
from bot.services.core.notices import Notice
from bot.storage.models import LivePost, Outgoing


class Topic(StrEnum):
    """What a live post can stand for. The values are stored, and `delivery/edits.py` names each one's writer."""

    LOBBY = auto()


async def post_live(game: Game, topic: Topic, notice: Notice) -> None:
    """Post a notice that is kept true from now on, or edit the post that already stands for the topic."""
    post = await _standing_for(game, topic)
    if post is None:
        game.work.session.add(post := LivePost(campaign_id=game.campaign.id, subject=topic))
        await game.work.session.flush()
    (await game.work.announce(game.campaign, notice)).live_post_id = post.id


async def retire(game: Game, topic: Topic, last_words: Notice) -> None:
    """Edit a live post for the last time. The edit belongs to no campaign, so it outlasts a move or a deletion."""
    if post := await _standing_for(game, topic):
        waiting = (Outgoing.campaign_id == game.campaign.id) & (Outgoing.live_post_id == post.id)
        await game.work.session.execute(delete(Outgoing).where(waiting))
        outgoing = await game.work.announce(game.campaign, last_words)
        outgoing.live_post_id, outgoing.campaign_id, post.campaign_id = post.id, None, None


async def _standing_for(game: Game, topic: Topic) -> LivePost | None:
    its = select(LivePost).where(LivePost.campaign_id == game.campaign.id, LivePost.subject == topic)
    return (await game.work.session.scalars(its)).first()
