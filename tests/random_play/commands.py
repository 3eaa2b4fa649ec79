"""The bot's real command tree, and options for any command in it."""

from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.random_play.samples import DOWNLOADS, ODD, ORDERS, SAMPLES, USUAL

_NEED_NO_SAMPLE = (Type.boolean, Type.integer, Type.user)


def commands_of(bot):
    return {each.qualified_name: each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)}


def works_in_dms(command):
    contexts = (command.root_parent or command).allowed_contexts
    return contexts is None or contexts.dm_channel


def _samples(command, option):
    return SAMPLES.get(f"{command.qualified_name} {option.display_name}") or SAMPLES.get(option.display_name, ())


def _can_fill(command, option):
    return option.type in _NEED_NO_SAMPLE or option.choices or option.autocomplete or _samples(command, option)


def without_samples(commands):
    """List the required options that nothing here could fill."""
    return [
        f"/{name} {option.display_name}"
        for name, command in commands.items()
        for option in command.parameters
        if option.required and not _can_fill(command, option)
    ]


async def fill(club, person, channel, command):
    """Choose the required options and a few others, asking for suggestions as a phone would."""
    chance, given = club.chance, {}
    optional = [option.name for option in command.parameters if not option.required and _can_fill(command, option)]
    usual = USUAL.get(command.qualified_name, ())
    for option in command.parameters:
        likelihood = 0.9 if option.display_name in usual else min(0.5, (0.7 if usual else 1.5) / max(1, len(optional)))
        if option.required or (option.name in optional and chance.random() < likelihood):
            value = await _value(club, person, channel, command, option, given)
            if value is ORDERS:
                value = await club.orders_of(person, channel, given.get("side"))
            given[option.display_name] = value
    club.tally["optional options given"] += sum(name in optional for name in given)
    return given


async def _value(club, person, channel, command, option, given):
    chance, name = club.chance, command.qualified_name
    if option.choices:
        return chance.choice(option.choices).value
    if option.type is Type.boolean:
        return chance.random() < 0.5
    if option.type is Type.user:
        return chance.choice(club.people).member
    if option.type is Type.integer and not option.autocomplete:
        low, high = option.min_value or 0, 20 if option.max_value is None else option.max_value
        return high if chance.random() < 0.05 else chance.randint(low, min(high, low + chance.choice((1, 8))))
    if option.type is Type.attachment:
        return chance.choice(club.downloads[DOWNLOADS.get(name)][-6:] or _samples(command, option))
    offered = await club.suggestions(person, channel, name, option.display_name, given) if option.autocomplete else ()
    if option.type is Type.integer:
        return chance.choice(offered or [option.min_value or 1])
    if chance.random() < 0.05:
        return chance.choice(ODD)[: option.max_value]
    return chance.choice(offered or _samples(command, option) or ODD)
