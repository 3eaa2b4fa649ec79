"""/privacy, and noting which servers have removed the bot, so that the host can delete their data."""

from discord import Guild, Interaction
from discord.ext import commands

from bot.render.privacy.personal_data import PrivacyAction
from bot.services import Services
from bot.settings import Settings
from cogs.components import on
from cogs.replies import command, in_place, privately, reply


class PrivacyCog(commands.Cog):
    def __init__(self, services: Services, settings: Settings) -> None:
        self._settings = settings
        self._privacy = services.privacy
        self._servers = services.servers

    @command("See what I store about you, or erase it")
    async def privacy(self, interaction: Interaction) -> None:
        actor, host = await privately(interaction), self._settings
        await reply(
            interaction, await self._privacy.holdings(actor.user_id, host.privacy_policy_url, host.host_contact)
        )

    @on(PrivacyAction.PRIVACY_ASK)
    async def ask(self, interaction: Interaction) -> None:
        await reply(interaction, await self._privacy.ask_to_erase((await in_place(interaction)).user_id))

    @on(PrivacyAction.PRIVACY_ERASE)
    async def erase(self, interaction: Interaction) -> None:
        await reply(interaction, await self._privacy.erase((await in_place(interaction)).user_id))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: Guild) -> None:
        await self._servers.joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: Guild) -> None:
        await self._servers.left(guild.id)
