"""The /mod commands that move and delete a campaign, and the button that takes one over."""

from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.jobs.channels import require_usable
from bot.render.campaigns.moving import MovingAction
from bot.services import Services
from cogs.components import on
from cogs.replies import actor_of, command, in_place, privately, reply
from cogs.suggestions import suggest


class MovingCommands(commands.Cog):
    _services: Services

    @command("Move a campaign to this channel, with its seats, orders and history")
    @app_commands.describe(campaign="The campaign to bring here")
    async def move(self, interaction: Interaction, campaign: str) -> None:
        actor = await privately(interaction)
        await require_usable(interaction)
        await reply(interaction, await self._services.moving.move(actor, campaign))

    @command("Delete a campaign and all that is stored of it, after a confirmation")
    @app_commands.describe(campaign="The campaign to delete (default: this channel's)")
    async def delete(self, interaction: Interaction, campaign: str | None = None) -> None:
        await reply(interaction, await self._services.moving.ask_to_delete(await privately(interaction), campaign))

    @move.autocomplete("campaign")
    @delete.autocomplete("campaign")
    async def _moderated_campaigns(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.moving.names(actor_of(interaction)), typed)

    @on(MovingAction.DELETE)
    async def delete_confirmed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.moving.delete(await in_place(interaction), campaign))

    @on(MovingAction.TAKE_OVER)
    async def take_over(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.moving.take_over(await privately(interaction), campaign))
