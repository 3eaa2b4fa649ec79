"""/points: rolling a side's Vital Points."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.render.tools.points import MOST_POINTS, NEUTRAL, PointsAction
from bot.services import Services
from bot.services.tools.points import PointsRoll
from cogs.components import on, picked
from cogs.replies import actor_of, command, in_place, privately, publicly, reply


class PointsCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._points = services.points

    @command("Roll a side's Vital Points")
    @app_commands.describe(side="Whose points (default: planetary)", count="How many, if you would rather not roll it")
    async def points(
        self,
        interaction: Interaction,
        side: Literal["planetary", "invader"] = "planetary",
        count: app_commands.Range[int, 1, MOST_POINTS] | None = None,
    ) -> None:
        actor = await publicly(interaction)
        await reply(interaction, await self._points.roll(actor, invader=side == "invader", count=count))

    @on(PointsAction.REROLL)
    async def reroll(
        self, interaction: Interaction, user: int, seed: str, tables: str, invader: int, count: int, rerolls: str
    ) -> None:
        await interaction.response.defer()
        roll = _roll(user, seed, tables, invader, count, rerolls)
        await reply(interaction, await self._points.reroll(actor_of(interaction), roll, int(picked(interaction)[0])))

    @on(PointsAction.USE)
    async def use(
        self, interaction: Interaction, seed: str, tables: str, invader: int, count: int, rerolls: str
    ) -> None:
        actor = await privately(interaction)
        await reply(
            interaction,
            await self._points.ask_whose(actor, _roll(actor.user_id, seed, tables, invader, count, rerolls)),
        )

    @on(PointsAction.GIVE)
    async def give(
        self, interaction: Interaction, campaign: int, seed: str, tables: str, invader: int, count: int, rerolls: str
    ) -> None:
        actor, side = await in_place(interaction), picked(interaction)[0]
        roll = _roll(actor.user_id, seed, tables, invader, count, rerolls)
        await reply(
            interaction, await self._points.put_in_lobby(actor, campaign, roll, None if side == NEUTRAL else int(side))
        )


def _roll(user: int, seed: str, tables: str, invader: int, count: int, rerolls: str) -> PointsRoll:
    return PointsRoll(user, seed, tables, bool(invader), count or None, tuple(map(int, rerolls)))
