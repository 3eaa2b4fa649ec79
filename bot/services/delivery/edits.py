"""What a live post should say now, and which messages say it so far."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import update

from bot.services.campaigns.setting_up import lobby_of
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.live_posts import Topic
from bot.services.core.loading import game_by_id
from bot.services.core.notices import Notice, Outdated
from bot.services.core.transactions import Transactions
from bot.storage.models import LivePost

_WRITERS: dict[str, Callable[[Game], Awaitable[Notice]]] = {Topic.LOBBY: lobby_of}


class Shown(NamedTuple):
    """One message of a live post, with digests of what it holds."""

    id: int
    words: str
    files: str


@dataclass(frozen=True)
class Revision:
    notice: Notice
    shown: list[Shown]
    is_last: bool


@gives_way
async def revision_of(transactions: Transactions, post_id: int, notice: Notice) -> Revision | None:
    """Work out a post's edit. Return None if a later post has made it needless, or there is nothing to retire."""
    async with transactions.reading() as work:
        post = await work.session.get(LivePost, post_id)
        if post is None or not (post.campaign_id or post.messages):
            return None
        if isinstance(notice, Outdated):
            if post.campaign_id is None:
                return None
            notice = await _WRITERS[post.subject](await game_by_id(work, post.campaign_id))
        return Revision(notice, [Shown(*each) for each in post.messages], is_last=post.campaign_id is None)


async def note_shown(transactions: Transactions, post_id: int, shown: Sequence[Shown]) -> None:
    async with transactions.writing() as work:
        await work.session.execute(update(LivePost).where(LivePost.id == post_id).values(messages=list(shown)))
