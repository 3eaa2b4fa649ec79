"""The lobby's Set up menu, and /campaign scenario. The /campaign cog inherits these."""

from discord import Interaction
from discord.ext import commands

from bot.render.campaigns.set_up import SetUpAction, clock_form, task_form
from bot.render.core.actions import Action
from bot.rules.drafting import WAR
from bot.services import Services
from bot.services.campaigns.lobbies import marked
from bot.services.campaigns.settings import Changes
from cogs.components import on, picked, typed
from cogs.replies import actor_of, command, in_place, privately, reply


class SetUpCommands(commands.Cog):
    _services: Services

    @command("Get this campaign's scenario, as a file that makes the same war again")
    async def scenario(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.lobbies.scenario(await privately(interaction)))

    @on(SetUpAction.SET_FILE)
    async def scenario_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.lobbies.scenario(await privately(interaction), campaign))

    @on(Action.SET_UP)
    async def set_up(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.lobbies.menu(await in_place(interaction), campaign))

    @on(Action.REROLL)
    async def reroll(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.lobbies.reroll(await in_place(interaction), campaign))

    @on(SetUpAction.SET_SIZE)
    async def size_picked(self, interaction: Interaction, campaign: int) -> None:
        actor = await in_place(interaction)
        await reply(interaction, await self._services.lobbies.reroll(actor, campaign, picked(interaction)[0]))

    @on(SetUpAction.SET_REROLL)
    async def reroll_confirmed(self, interaction: Interaction, campaign: int, size: str, revision: int) -> None:
        actor = await in_place(interaction)
        await reply(interaction, await self._services.lobbies.reroll(actor, campaign, size or None, revision))

    @on(SetUpAction.SET_SWITCH)
    async def switch_pressed(self, interaction: Interaction, campaign: int, field: str, value: str) -> None:
        await self._switch(interaction, campaign, field, value)

    @on(SetUpAction.SET_CHOICE)
    async def choice_picked(self, interaction: Interaction, campaign: int, field: str) -> None:
        await self._switch(interaction, campaign, field, picked(interaction)[0])

    async def _switch(self, interaction: Interaction, campaign: int, field: str, value: str) -> None:
        actor = await in_place(interaction)
        await reply(interaction, await self._services.lobbies.switch(actor, campaign, field, value))

    @on(SetUpAction.SET_CLOCK)
    async def clock_pressed(self, interaction: Interaction, campaign: int) -> None:
        await interaction.response.send_modal(clock_form(campaign))

    @on(SetUpAction.SET_CLOCK_TYPED)
    async def clock_typed(self, interaction: Interaction, campaign: int) -> None:
        actor = await in_place(interaction)
        changes = Changes(deadline=typed(interaction, "deadline"), time_zone=typed(interaction, "zone").strip())
        await self._services.settings.settings(actor, changes, campaign)
        await reply(interaction, await self._services.lobbies.menu(actor, campaign, "The deadline is set."))

    @on(SetUpAction.SET_TASK)
    async def task_picked(self, interaction: Interaction, campaign: int) -> None:
        task, which = await self._services.lobbies.task(actor_of(interaction), campaign, picked(interaction)[0])
        if which.targets == (WAR,):
            await interaction.response.send_modal(task_form(campaign, task, WAR))
        else:
            await in_place(interaction)
            await reply(interaction, which)

    @on(SetUpAction.SET_PAGE)
    async def page_pressed(self, interaction: Interaction, campaign: int, key: str, page: int) -> None:
        _, which = await self._services.lobbies.task(await in_place(interaction), campaign, key, page)
        await reply(interaction, which)

    @on(SetUpAction.SET_TARGET)
    async def target_picked(self, interaction: Interaction, campaign: int, key: str, _menu: int) -> None:
        task, which = await self._services.lobbies.task(actor_of(interaction), campaign, key)
        mark = picked(interaction)[0]
        if task.asks:
            await interaction.response.send_modal(task_form(campaign, task, marked(which.targets, mark)))
        else:
            await reply(
                interaction, await self._services.lobbies.do(await in_place(interaction), campaign, key, mark, "")
            )

    @on(SetUpAction.SET_TYPED)
    async def value_typed(self, interaction: Interaction, campaign: int, key: str, mark: str) -> None:
        actor = await in_place(interaction)
        await reply(interaction, await self._services.lobbies.do(actor, campaign, key, mark, typed(interaction)))
