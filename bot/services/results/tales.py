"""The few lines and photos that can come with a result from the table, for the chronicle."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select, update

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.optional import Contest
from bot.services.core import files
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.results.notices import Told
from bot.storage.desk_models import StoredFile, Tale, Use
from bot.storage.models import Proposal
from bot.uploads import Upload


@dataclass(frozen=True)
class Account:
    story: str = ""
    photos: Sequence[Upload] = ()


async def keep_tale(
    game: Game, actor: Actor, contest: Contest, account: Account | None, proposal: Proposal | None
) -> Told | None:
    """Keep what came with a result that is proposed or, with no proposal, with one that counts."""
    if account is None or not (account.story or account.photos):
        return None
    if len(account.story) > limits.TALE_LENGTH:
        raise Refusal(f"The story can have at most {limits.TALE_LENGTH:,} characters, so I entered nothing.")
    if other := next((each for each in account.photos if each.small is None), None):
        raise Refusal(f"{other.name} is not a picture, so I entered nothing.")
    await files.keep(game, actor, account.photos, Use.RESULT)
    tale = Tale(
        campaign_id=game.campaign.id,
        proposal_id=proposal.id if proposal else None,
        window_id=None if proposal else game.window.id,
        user_id=actor.user_id,
        source_id=actor.request_id,
        contest=contest.key,
        title=contest.title,
        text=account.story,
    )
    game.work.session.add(tale)
    return await _told(game, tale)


async def tale_with(game: Game, proposal: Proposal) -> Told | None:
    tale = await game.work.session.scalar(select(Tale).where(Tale.proposal_id == proposal.id))
    return await _told(game, tale) if tale else None


async def _told(game: Game, tale: Tale) -> Told:
    return Told(story=tale.text, photos=files.refs(await files.came_with(game, tale.source_id, Use.RESULT)))


async def let_stand(game: Game, proposal: Proposal) -> None:
    confirmed = update(Tale).where(Tale.proposal_id == proposal.id)
    await game.work.session.execute(confirmed.values(proposal_id=None, window_id=game.window.id))


async def take_tales_back(game: Game, contest: Contest) -> None:
    await game.work.session.execute(delete(Tale).where(Tale.window_id == game.window.id, Tale.contest == contest.key))


async def file_tales(game: Game, entry: int, *, is_public: bool) -> None:
    """Tie the tales of a resolved window to its entry, and delete the photos of results that never counted."""
    session, place = game.work.session, {"entry": entry, "is_public": is_public}
    counted = Tale.window_id == (await game.original_of(game.window)).id
    photos = (StoredFile.campaign_id == game.campaign.id) & (StoredFile.use == Use.RESULT)
    told = select(Tale.source_id).where(Tale.campaign_id == game.campaign.id)
    await session.execute(update(Tale).where(Tale.campaign_id == game.campaign.id, counted).values(place))
    await session.execute(update(StoredFile).where(photos, StoredFile.source_id.in_(told.where(counted))).values(place))
    await files.drop(game.work, photos, StoredFile.source_id.not_in(told))
