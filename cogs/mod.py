"""/mod: the moderator's hand on the campaign."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.render.actions import Action
from bot.rules.errors import Refusal
from bot.services import Services
from cogs.components import on
from cogs.replies import command, in_place, privately, reply


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class ModCog(commands.GroupCog, group_name="mod", group_description="Run the campaign (moderators)"):
    def __init__(self, services: Services) -> None:
        self._services = services

    @command("See or change the campaign's settings")
    @app_commands.describe(
        resolution="automatic: when all are in, or at the deadline. moderator: only when you say so",
        add_moderator="Let this person moderate too",
        remove_moderator="Stop this person from moderating",
    )
    async def settings(
        self,
        interaction: Interaction,
        resolution: Literal["automatic", "moderator"] | None = None,
        add_moderator: discord.User | None = None,
        remove_moderator: discord.User | None = None,
    ) -> None:
        actor = await privately(interaction)
        if add_moderator and add_moderator.bot:
            raise Refusal("A bot cannot be a moderator.")
        changed = await self._services.moderation.settings(
            actor,
            moderator_resolves=resolution == "moderator" if resolution else None,
            add=add_moderator.id if add_moderator else None,
            remove=remove_moderator.id if remove_moderator else None,
        )
        await reply(interaction, changed)

    @command("End the campaign, after a confirmation")
    async def end(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.moderation.ask_to_end(await privately(interaction)))

    @on(Action.END)
    async def end_confirmed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.moderation.end(await in_place(interaction), campaign))

    @on(Action.RETRY)
    async def retry_channel(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.outbox.try_now(await privately(interaction), campaign))
