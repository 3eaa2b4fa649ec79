"""/mod: the moderator's hand on the campaign."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.render.actions import Action
from bot.rules.errors import Refusal
from bot.services import Services
from cogs.components import on
from cogs.replies import actor_of, command, in_place, privately, reply
from cogs.suggestions import suggest


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class ModCog(commands.GroupCog, group_name="mod", group_description="Run the campaign (moderators)"):
    def __init__(self, services: Services) -> None:
        self._services = services

    @command("See or change the campaign's settings")
    @app_commands.describe(
        resolution="automatic: when all are in, or at the deadline. moderator: only when you say so",
        pace="staged: place reserves and special forces after the orders are revealed. Before the start only",
        add_moderator="Let this person moderate too",
        remove_moderator="Stop this person from moderating",
    )
    async def settings(
        self,
        interaction: Interaction,
        resolution: Literal["automatic", "moderator"] | None = None,
        pace: Literal["single", "staged"] | None = None,
        add_moderator: discord.User | None = None,
        remove_moderator: discord.User | None = None,
    ) -> None:
        actor = await privately(interaction)
        if add_moderator and add_moderator.bot:
            raise Refusal("A bot cannot be a moderator.")
        changed = await self._services.moderation.settings(
            actor,
            moderator_resolves=resolution == "moderator" if resolution else None,
            pace=pace,
            add=add_moderator.id if add_moderator else None,
            remove=remove_moderator.id if remove_moderator else None,
        )
        await reply(interaction, changed)

    @command("Put a player, or the computer, on a side")
    @app_commands.describe(
        side="The side",
        player="Who plays it from now on",
        computer="Hand the side to the computer",
        teammate="Add the player beside those already there, and not in their place",
    )
    async def seat(
        self,
        interaction: Interaction,
        side: str,
        player: discord.Member | None = None,
        computer: bool = False,
        teammate: bool = False,
    ) -> None:
        actor, seats = await privately(interaction), self._services.seats
        if computer == bool(player) or (player and player.bot):
            raise Refusal("Name a person as player, or set computer to True.")
        done = (
            seats.seat_player(actor, side, player.id, teammate=teammate) if player else seats.seat_computer(actor, side)
        )
        await reply(interaction, await done)

    @seat.autocomplete("side")
    async def _sides(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.seats.side_names(actor_of(interaction)), typed)

    @command("End the campaign, after a confirmation")
    async def end(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.moderation.ask_to_end(await privately(interaction)))

    @on(Action.END)
    async def end_confirmed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.moderation.end(await in_place(interaction), campaign))

    @on(Action.RETRY)
    async def retry_channel(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.outbox.try_now(await privately(interaction), campaign))
