"""Turning a list of names into autocomplete suggestions."""

from collections.abc import Iterable

from discord import Interaction
from discord.app_commands import Choice

from bot.render.core.markup import clip
from bot.render.core.post import OPTIONS_A_MENU
from bot.rules.text import fold
from cogs.replies import actor_of, services_of


def suggest(names: Iterable[str], typed: str) -> list[Choice[str]]:
    fitting = [name for name in names if fold(typed) in fold(name)]
    return [Choice(name=clip(name, 100), value=name) for name in fitting[:OPTIONS_A_MENU]]


async def sides(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest the sides of the channel's campaign."""
    return suggest(await services_of(interaction).seats.side_names(actor_of(interaction)), typed)
