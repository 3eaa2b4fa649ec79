"""/campaign: making a campaign, taking a side, and following the war."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.jobs.channels import require_usable
from bot.jobs.intake import Intake, download
from bot.jobs.sending import try_dm
from bot.render.campaigns import seats
from bot.render.core.actions import Action
from bot.rules import kinds, limits
from bot.rules.errors import Refusal
from bot.services import Services
from bot.services.campaigns.notices import CampaignList, Joined
from bot.services.campaigns.setting_up import scenario_named
from cogs.components import on, picked
from cogs.records import RecordCommands
from cogs.replies import command, in_place, privately, reply
from cogs.reports import ReportCommands
from cogs.set_up import SetUpCommands
from cogs.suggestions import sides, suggest


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class CampaignCog(
    RecordCommands,
    ReportCommands,
    SetUpCommands,
    commands.GroupCog,
    group_name="campaign",
    group_description="Make, join and follow a campaign",
):
    def __init__(self, services: Services, intake: Intake) -> None:
        self._services = services
        self._intake = intake

    @command("Make a campaign in this channel, with you as its moderator")
    @app_commands.describe(
        name="What to call it",
        kind="The game to play: ground (the default), rebellion or freeform",
        scenario="A built-in scenario, or random (default: kessar, or the kind's own)",
        file="Or your own scenario, as a TOML file",
        sides="Your own sides, with commas: Orks, Eldar, Guard. A war is rolled for them",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        kind: str | None = None,
        scenario: str | None = None,
        file: discord.Attachment | None = None,
        sides: str | None = None,
    ) -> None:
        actor = await privately(interaction)
        await require_usable(interaction)
        if scenario and file:
            raise Refusal("Give a built-in scenario or a file, not both.")
        text = scenario_named(scenario) if scenario else None
        if file:
            text = await download(file, limits.FILE_BYTES)
        await reply(interaction, await self._services.campaigns.create(actor, name, kind, text, sides))

    @create.autocomplete("kind")
    async def _kinds(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(kinds.KINDS, typed)

    @create.autocomplete("scenario")
    async def _scenarios(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.campaigns.scenario_names(interaction.namespace.kind), typed)

    @command("Take a side in this channel's campaign")
    @app_commands.describe(side="The side to play")
    @app_commands.autocomplete(side=sides)
    async def join(self, interaction: Interaction, side: str) -> None:
        actor = await privately(interaction)
        await self._welcome(interaction, await self._services.seats.join(actor, side))

    @on(Action.JOIN)
    async def join_pressed(self, interaction: Interaction, campaign: int, side: int) -> None:
        actor = await privately(interaction)
        await self._welcome(interaction, await self._services.seats.join(actor, side, campaign))

    async def _welcome(self, interaction: Interaction, joined: Joined) -> None:
        """Send the welcome DM, and tell the player how it went. Only a DM that arrives proves that DMs are open."""
        reach = await try_dm(self._intake, interaction.user.id, seats.welcome(joined))
        await reply(interaction, seats.joined(joined, reach))

    @on(Action.ACCEPT)
    async def accept(self, interaction: Interaction, campaign: int, seat: int) -> None:
        actor = await privately(interaction)
        await self._welcome(interaction, await self._services.invitations.accept(actor, campaign, seat))

    @on(Action.PASS)
    async def decline_invitation(self, interaction: Interaction, campaign: int, seat: int) -> None:
        await reply(interaction, await self._services.invitations.decline(await privately(interaction), campaign, seat))

    @on(Action.ADMIT)
    async def admit(self, interaction: Interaction, campaign: int, seat: int) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._services.seats.answer_request(actor, campaign, seat, welcome=True))

    @on(Action.DECLINE)
    async def decline(self, interaction: Interaction, campaign: int, seat: int) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._services.seats.answer_request(actor, campaign, seat, welcome=False))

    @command("Give up your side")
    async def leave(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.seats.leave(await privately(interaction)))

    @on(Action.LEAVE)
    async def leave_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.seats.leave(await in_place(interaction), campaign))

    @command("Turn your deadline reminders on or off")
    @app_commands.describe(enabled="Whether you want reminders")
    async def reminders(self, interaction: Interaction, enabled: bool) -> None:
        await reply(
            interaction, await self._services.seats.mute((await privately(interaction)).user_id, muted=not enabled)
        )

    @on(Action.MUTE)
    async def mute(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.seats.mute((await privately(interaction)).user_id, muted=True))

    @command("Open the first turn (moderators)")
    async def start(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.campaigns.start(await privately(interaction)))

    @on(Action.START)
    async def start_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.campaigns.start(await privately(interaction), campaign))

    @on(Action.FILL)
    async def start_with_computer(self, interaction: Interaction, campaign: int) -> None:
        await reply(
            interaction, await self._services.campaigns.start(await in_place(interaction), campaign, computer=True)
        )

    @command("See the turn, its deadline, who is in, and the score")
    async def status(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.queries.status(await privately(interaction)))

    @on(Action.STATUS)
    async def status_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.queries.status(await privately(interaction), campaign))

    @command("See how this campaign is won, and the rules in force")
    async def rules(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.queries.rules(await privately(interaction)))

    @on(Action.RULES)
    async def rules_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.queries.rules(await privately(interaction), campaign))

    @command("See the board, as a picture and in words")
    async def board(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.queries.board(await privately(interaction)))

    @on(Action.BOARD)
    async def board_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.queries.board(await privately(interaction), campaign))

    @command("See what happened in each turn")
    @app_commands.describe(turn="Show this turn's whole report, with its log")
    async def history(self, interaction: Interaction, turn: app_commands.Range[int, 1, 100_000] | None = None) -> None:
        await reply(interaction, await self._services.queries.history(await privately(interaction), turn))

    @on(Action.REPORT)
    async def report_picked(self, interaction: Interaction, campaign: int) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._services.queries.history(actor, int(picked(interaction)[0]), campaign))

    @command("See this server's campaigns", name="list")
    async def campaigns(self, interaction: Interaction) -> None:
        found = await self._services.queries.campaigns(await privately(interaction))
        visible = (each for each in found.campaigns if each.role or _can_see(interaction, each.campaign.channel_id))
        await reply(interaction, CampaignList(campaigns=tuple(visible)))


def _can_see(interaction: Interaction, channel_id: int) -> bool:
    """Say whether the user can see a channel.

    The answer is no if that is unknown, as for a private or archived thread.
    """
    if channel_id == interaction.channel_id:
        return True
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if not channel or not isinstance(interaction.user, discord.Member):
        return False
    is_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    return not is_private_thread and channel.permissions_for(interaction.user).view_channel
