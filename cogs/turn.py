"""/turn: the moderator's hand on the turn."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.jobs.intake import Intake
from bot.render.actions import Action
from bot.services import Services
from cogs.components import on
from cogs.replies import command, in_place, privately, reply


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class TurnCog(commands.GroupCog, group_name="turn", group_description="Run the turn (moderators)"):
    def __init__(self, services: Services, intake: Intake) -> None:
        self._turns = services.turns
        self._intake = intake

    @command("Resolve the turn now")
    @app_commands.describe(force="Do not ask first if a side is not in")
    async def resolve(self, interaction: Interaction, force: bool = False) -> None:
        actor = await privately(interaction)
        await self._intake.settled()
        await reply(interaction, await self._turns.call(actor, force=force))

    @on(Action.RESOLVE)
    async def resolve_pressed(self, interaction: Interaction, campaign: int, window: int, force: int) -> None:
        actor = await in_place(interaction)
        await self._intake.settled()
        await reply(
            interaction, await self._turns.call(actor, force=bool(force), campaign_id=campaign, window_id=window)
        )

    @on(Action.REOPEN)
    async def reopen(self, interaction: Interaction, campaign: int, window: int) -> None:
        await reply(interaction, await self._turns.reopen(await privately(interaction), campaign, window))
