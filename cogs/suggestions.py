"""Turning a list of names into autocomplete suggestions."""

from collections.abc import Iterable

from discord import Interaction
from discord.app_commands import Choice

from bot.render.core.markup import clip
from bot.render.core.post import OPTIONS_A_MENU
from bot.rules.text import fold
from cogs.replies import actor_of, services_of

_LONGEST_VALUE = 100


def suggest(names: Iterable[str], typed: str) -> list[Choice[str]]:
    fitting = [name for name in names if fold(typed) in fold(name)]
    return [Choice(name=clip(name, 100), value=name) for name in fitting[:OPTIONS_A_MENU]]


async def sides(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest the sides of the channel's campaign."""
    return suggest(await services_of(interaction).seats.side_names(actor_of(interaction)), typed)


async def several_sides(interaction: Interaction, typed: str, *more: str) -> list[Choice[str]]:
    """Suggest a side, or another one after a comma."""
    before, comma, last = typed.rpartition(",")
    names = (*await services_of(interaction).seats.side_names(actor_of(interaction)), *more)
    chosen = {fold(each) for each in before.split(",")}
    lists = (
        f"{before}{comma} {name}".strip() for name in names if fold(last) in fold(name) and fold(name) not in chosen
    )
    return suggest((each for each in lists if len(each) <= _LONGEST_VALUE), "")
