"""Who may act as a campaign's moderator."""

from bot.rules.errors import Refusal
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.loading import find_game
from bot.services.core.recording import record_act
from bot.services.core.transactions import Work
from bot.storage.models import Moderator, Seating


async def may_moderate(game: Game, actor: Actor) -> bool:
    is_manager = actor.manages_server and actor.guild_id == game.campaign.guild_id
    return is_manager or actor.user_id in await game.moderators()


async def act_as_moderator(game: Game, actor: Actor) -> None:
    """Refuse anyone but a moderator or a manager of the server. A manager who changes anything becomes a moderator."""
    if actor.user_id in await game.moderators():
        return
    if not await may_moderate(game, actor):
        raise Refusal("Only this campaign's moderators can do that.")
    if game.work.writes:
        await appoint(game, actor.user_id)
        await record_act(game, actor, "manages this server, and now moderates the campaign too.")


async def appoint(game: Game, user_id: int) -> None:
    if game.has_umpires and any(seat.user_id == user_id for seat in await game.seats(*Seating.live())):
        raise Refusal(
            "This campaign's moderators are umpires, who see its secrets, so a player cannot be one. "
            "The player must first give up their side with /campaign leave."
        )
    game.work.session.add(Moderator(campaign_id=game.campaign.id, user_id=user_id))


async def require_no_umpire_plays(game: Game) -> None:
    moderators = await game.moderators()
    if game.has_umpires and any(seat.user_id in moderators for seat in await game.seats(*Seating.live())):
        raise Refusal("Umpires see the campaign's secrets, so they cannot hold a side. They must leave theirs first.")


async def moderated_game(work: Work, actor: Actor, campaign_id: int | None = None) -> Game:
    """Find the actor's campaign, for something that only a moderator can do."""
    game = await find_game(work, actor, campaign_id)
    await act_as_moderator(game, actor)
    return game
