"""A moderator's settings, and ending a campaign. Every act is posted and recorded."""

from sqlalchemy import delete

from bot.rules.errors import Refusal
from bot.services.actor import Actor
from bot.services.campaigns import set_scenario
from bot.services.game import Game, find_game
from bot.services.ledger import Ledger
from bot.services.notices import ConfirmEnd, Said
from bot.services.schedule import schedule
from bot.storage.models import Moderator, Phase, Stage


class Moderation:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def settings(
        self,
        actor: Actor,
        *,
        moderator_resolves: bool | None = None,
        pace: str | None = None,
        add: int | None = None,
        remove: int | None = None,
    ) -> Said:
        async with self._ledger.writing() as work:
            game = await find_game(work, actor)
            await game.require_moderator(actor)
            game.require_live()
            campaign = game.campaign
            if moderator_resolves not in (None, campaign.moderator_resolves):
                campaign.moderator_resolves = bool(moderator_resolves)
                await game.record(actor, f"changed the settings. {_resolution(game)}")
                if game.latest and game.latest.phase is Phase.OPEN:
                    schedule(game, await game.sheets())
            if pace:
                game.require_lobby("The pace can be changed")
                await set_scenario(game, campaign.scenario | {"pace": pace})
                await game.record(actor, f"set the pace to {pace}.")
            if add and add not in await game.moderators():
                work.session.add(Moderator(campaign_id=campaign.id, user_id=add))
                await _moderators_changed(game, actor, add, "is now a moderator.")
            if remove and remove in (moderators := await game.moderators()):
                if len(moderators) == 1:
                    raise Refusal("A campaign needs a moderator. Name another one first.")
                gone = delete(Moderator).where(Moderator.campaign_id == campaign.id, Moderator.user_id == remove)
                await work.session.execute(gone)
                await _moderators_changed(game, actor, remove, "is no longer a moderator.")
            return Said(text=f"{_resolution(game)} A turn lasts {campaign.turn_seconds // 3600} hours.")

    async def ask_to_end(self, actor: Actor) -> ConfirmEnd:
        async with self._ledger.reading() as work:
            game = await find_game(work, actor)
            await game.require_moderator(actor)
            game.require_live()
            return ConfirmEnd(campaign=game.ref)

    async def end(self, actor: Actor, campaign_id: int) -> Said:
        async with self._ledger.writing() as work:
            game = await find_game(work, actor, campaign_id)
            await game.require_moderator(actor)
            game.require_live()
            game.campaign.stage = Stage.ENDED
            if game.latest:
                game.latest.phase, game.latest.due_at = Phase.DISCARDED, None
            await game.record(actor, "ended the campaign. Any open orders were discarded unread.")
            return Said(text=f"{game.campaign.name} is over, and this channel is free for a new campaign.")


def _resolution(game: Game) -> str:
    if game.campaign.moderator_resolves:
        return "Turns resolve only when a moderator says so."
    return "Turns resolve when every side is in, or at the deadline."


async def _moderators_changed(game: Game, actor: Actor, user_id: int, change: str) -> None:
    await game.record(actor, "changed the moderators.", post=False)
    await game.work.announce(game.campaign, Said(text=change, about=user_id))
