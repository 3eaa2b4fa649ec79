"""Looking behind a report or the board: a unit at close range, and the dice. The /campaign cog inherits these."""

from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.render.core.actions import Action
from bot.render.turns.dice_check import how_to_check
from bot.services import Services
from cogs.components import on, picked
from cogs.replies import actor_of, command, in_place, privately, reply
from cogs.suggestions import suggest


class ReportCommands(commands.Cog):
    _services: Services

    @command("See a unit's elements and officer, or a fleet's ships")
    @app_commands.describe(name="Its code or name. Left out, you pick from a list")
    async def unit(self, interaction: Interaction, name: str | None = None) -> None:
        await reply(interaction, await self._services.units.look(await privately(interaction), name))

    @unit.autocomplete("name")
    async def _unit_names(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.units.names(actor_of(interaction)), typed)

    @on(Action.UNITS)
    async def units_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.units.look(await privately(interaction), None, campaign))

    @on(Action.UNIT)
    async def unit_picked(self, interaction: Interaction, campaign: int, _menu: int) -> None:
        actor = await in_place(interaction)
        await reply(interaction, await self._services.units.look(actor, picked(interaction)[0], campaign))

    @on(Action.OWN_REPORT)
    async def own_report(self, interaction: Interaction, campaign: int, turn: int) -> None:
        await reply(interaction, await self._services.queries.history(await privately(interaction), turn, campaign))

    @on(Action.CHECK_DICE)
    async def check_dice(self, interaction: Interaction, turn: int, seed: str) -> None:
        await privately(interaction)
        [post] = how_to_check(turn, seed)
        await reply(interaction, post)
