"""A campaign's settings, in words."""

from datetime import timedelta

from bot.rules.set_up import facts
from bot.services.clock.deadlines import Cadence
from bot.services.clock.lengths import in_words
from bot.services.core.game import Game
from bot.services.core.giving_way import worked_out
from bot.services.letters.writers import DIRECT, HELD, OFF
from bot.storage.models import Campaign

LETTERS = {
    DIRECT: "Letters go straight to their readers.",
    HELD: "Letters between sides are held for the umpire, who reads them and can pass on, delay or lose them.",
    OFF: "Letters between sides are off.",
}


def clock_in_words(campaign: Campaign) -> list[str]:
    cadence, grace = Cadence.read(campaign.cadence), timedelta(seconds=campaign.grace_seconds)
    when = (
        "only when a moderator says so" if campaign.moderator_resolves else "when every side is in, or at the deadline"
    )
    return [
        f"Turns resolve {when}.",
        f"A turn lasts {cadence}." if cadence.length else f"Deadlines are {cadence}.",
        f"The time zone is {campaign.time_zone}.",
        f"A late side gets {in_words(grace)} of grace." if grace else "There is no grace period.",
    ]


async def facts_of(game: Game) -> tuple[str, ...]:
    return await worked_out(game.work, facts, game.kind.name, await game.scenario(), slow=game.is_large)


async def terms_of(game: Game) -> tuple[str, ...]:
    """List the settings that a player would want to know before taking a side."""
    scenario = await game.scenario()
    fixed = [each.key for each in game.kind.settings if each.key in scenario and not each.edited_as]
    chosen = [f"The {key} setting is {scenario[key]}." for key in fixed]
    return (*clock_in_words(game.campaign), *chosen, *terms_in_play(game))


def terms_in_play(game: Game) -> tuple[str, ...]:
    umpires = "The moderators are umpires: they do not play, see everything but open orders, and may act in secret."
    letters = game.campaign.letters
    return (*game.situation.terms, *[umpires] * game.has_umpires, *[LETTERS[letters]] * (letters != DIRECT))
