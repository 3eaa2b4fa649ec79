"""/army: rolling, building and fielding armies. The sheet's menus make the same changes as the commands."""

from collections.abc import Callable

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.jobs.intake import download
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.forces.army import MOST_BUDGET, Army
from bot.rules.forces.building import Workshop
from bot.rules.forces.formations import Corps, Echelon, suited_to
from bot.rules.forces.pricing import Edit
from bot.rules.forces.sheet import ungrouped
from bot.rules.forces.worlds import HIGHEST_TECH, INPUTS, MOST_PEOPLE
from bot.rules.text import choose
from bot.services import Services
from cogs.replies import actor_of, begin, command, privately, reply
from cogs.suggestions import sides, suggest

_HINTS = {
    "army": "One of your armies",
    "unit": "One of its units",
    "element": "The kind of element",
    "count": "How many (default: 1)",
    "tech_level": "The world's tech level (default: rolled)",
    "command_skill": "The supreme leader's skill, 1 to 100 (default: rolled)",
    "unit_skill": "The troops' skill, 1 to 100 (default: rolled)",
}


def _hints(*names: str) -> dict[str, str]:
    return {name: _HINTS[name] for name in names}


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class ArmyCog(commands.GroupCog, group_name="army", group_description="Roll, build and field armies"):
    def __init__(self, services: Services) -> None:
        self._armies = services.armies

    @command("Roll a world's army. Give any figure, and the rest are rolled")
    @app_commands.describe(
        population="The world's civilians (default: rolled)",
        service_percent="The percentage of them in service (default: rolled)",
        private="Show it to you alone",
        **_hints(*INPUTS[2:]),
    )
    async def roll(
        self,
        interaction: Interaction,
        population: Range[int, 1, MOST_PEOPLE] | None = None,
        service_percent: Range[int, 1, 100] | None = None,
        tech_level: Range[int, 0, HIGHEST_TECH] | None = None,
        command_skill: Range[int, 1, 100] | None = None,
        unit_skill: Range[int, 1, 100] | None = None,
        private: bool = False,
    ) -> None:
        actor = await begin(interaction, private=private)
        given = (population, service_percent, tech_level, command_skill, unit_skill)
        await reply(interaction, await self._armies.roll(actor, dict(zip(INPUTS, given, strict=True))))

    @command("Start an empty army, to build with menus")
    @app_commands.describe(
        name="What to call it", budget="The most RP to spend (default: no limit)", **_hints(*INPUTS[2:])
    )
    async def new(
        self,
        interaction: Interaction,
        name: str,
        tech_level: Range[int, 0, HIGHEST_TECH] | None = None,
        command_skill: Range[int, 1, 100] | None = None,
        unit_skill: Range[int, 1, 100] | None = None,
        budget: Range[int, 1, MOST_BUDGET] | None = None,
    ) -> None:
        given = dict(zip(INPUTS[2:], (tech_level, command_skill, unit_skill), strict=True))
        await reply(interaction, await self._armies.new(await privately(interaction), name, given, budget))

    @command("List your armies in this server", name="list")
    async def list_armies(self, interaction: Interaction) -> None:
        await reply(interaction, await self._armies.all_of(await privately(interaction)))

    @command("Show an army's sheet, with menus to change it")
    @app_commands.describe(**_hints("army"))
    async def show(self, interaction: Interaction, army: str) -> None:
        await reply(interaction, await self._armies.show(await privately(interaction), army))

    @command("Add a formation to an army")
    @app_commands.describe(
        echelon="Battalion, regiment, brigade or division",
        corps="Regular or Expeditionary (default: Regular)",
        name="What to call it (default: a number)",
        infantry="Its infantry (default: the corps' usual)",
        armor="Its armor (default: the corps' usual)",
        **_hints("army"),
    )
    async def add(
        self,
        interaction: Interaction,
        army: str,
        echelon: str,
        corps: str = Corps.REGULAR.value,
        name: str | None = None,
        infantry: str | None = None,
        armor: str | None = None,
    ) -> None:
        size, serving = Echelon(choose(echelon, Echelon, "echelon")), Corps(choose(corps, Corps, "corps"))
        await self._change(interaction, army, Edit(Workshop.add, size, serving, name, infantry, armor))

    @command("Attach elements to a unit")
    @app_commands.describe(**_hints("army", "unit", "element", "count"))
    async def attach(
        self, interaction: Interaction, army: str, unit: str, element: str, count: Range[int, 1, limits.ELEMENTS] = 1
    ) -> None:
        await self._change(interaction, army, Edit(Workshop.attach, unit, element, count))

    @command("Detach elements from a unit")
    @app_commands.describe(**_hints("army", "unit", "element", "count"))
    async def detach(
        self, interaction: Interaction, army: str, unit: str, element: str, count: Range[int, 1, limits.ELEMENTS] = 1
    ) -> None:
        await self._change(interaction, army, Edit(Workshop.detach, unit, element, count))

    @command("Rename an army or one of its units or forces, or name an officer")
    @app_commands.describe(
        name="The new name",
        unit="A unit or force (default: the army itself)",
        officer="Give the name to that unit's officer, and not to the unit",
        **_hints("army"),
    )
    async def rename(
        self, interaction: Interaction, army: str, name: str, unit: str | None = None, officer: bool = False
    ) -> None:
        if officer and not unit:
            raise Refusal("Say which unit or force the officer leads, with the unit option.")
        naming = Workshop.name_officer if officer else Workshop.rename
        edit = Edit(naming, unit, name) if unit else Edit(Workshop.rename_army, name)
        await self._change(interaction, army, edit)

    @command("Remove a unit from an army, or disband a force")
    @app_commands.describe(unit="A unit or force", **_hints("army"))
    async def remove(self, interaction: Interaction, army: str, unit: str) -> None:
        await self._change(interaction, army, Edit(Workshop.remove, unit))

    @command("Group up to three divisions under a Lieutenant General")
    @app_commands.describe(
        division="The division that the general rides with",
        second="Another division",
        third="Another division",
        name="What to call the force (default: a number)",
        **_hints("army"),
    )
    async def force(
        self,
        interaction: Interaction,
        army: str,
        division: str,
        second: str | None = None,
        third: str | None = None,
        name: str | None = None,
    ) -> None:
        divisions = [division, *filter(None, (second, third))]
        await self._change(interaction, army, Edit(Workshop.group, divisions, name))

    @command("Roll the abilities of an army's officers")
    @app_commands.describe(unit="A unit or force (default: all of them)", **_hints("army"))
    async def officers(self, interaction: Interaction, army: str, unit: str | None = None) -> None:
        await self._change(interaction, army, Edit(Workshop.roll_officers, unit))

    @command("Set the most RP that an army may cost")
    @app_commands.describe(rp="The budget, or 0 for none", **_hints("army"))
    async def budget(self, interaction: Interaction, army: str, rp: Range[int, 0, MOST_BUDGET]) -> None:
        await self._change(interaction, army, Edit(Workshop.set_budget, rp or None))

    @command("As a moderator, let an army go past its most units or its budget, or keep its officers")
    @app_commands.describe(
        player="Whose army it is",
        army="One of their armies",
        units="The number of units to allow, or 0 to take that back",
        rp="The price to allow, or 0 to take that back",
        officers="Let it keep the officers that it has now when it is fielded, as veterans of another war",
    )
    async def allow(
        self,
        interaction: Interaction,
        player: discord.User,
        army: str,
        units: Range[int, 0, limits.UNITS] | None = None,
        rp: Range[int, 0, MOST_BUDGET] | None = None,
        officers: bool | None = None,
    ) -> None:
        await reply(
            interaction, await self._armies.allow(await privately(interaction), army, player.id, units, rp, officers)
        )

    @command("Delete one of your armies")
    @app_commands.describe(**_hints("army"))
    async def delete(self, interaction: Interaction, army: str) -> None:
        await reply(interaction, await self._armies.ask_to_delete(await privately(interaction), army))

    @command("Get an army as a TOML file, in the form of a scenario's side")
    @app_commands.describe(**_hints("army"))
    async def export(self, interaction: Interaction, army: str) -> None:
        await reply(interaction, await self._armies.export(await privately(interaction), army))

    @command("Save an army from a TOML file", name="import")
    @app_commands.describe(
        file="An exported army, or a scenario",
        name="What to call it (default: its name in the file)",
        side="Which side to take, if the file has several",
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None, side: str | None = None
    ) -> None:
        actor = await privately(interaction)
        text = await download(file, limits.FILE_BYTES)
        await reply(interaction, await self._armies.import_file(actor, text, name, side))

    @command("Make an army a side's own, before this channel's campaign starts")
    @app_commands.describe(
        side="The side (default: yours)",
        keep_officers="For moderators: keep the saved officers instead of rolling them afresh",
        **_hints("army"),
    )
    @app_commands.autocomplete(side=sides)
    async def field(
        self, interaction: Interaction, army: str, side: str | None = None, keep_officers: bool = False
    ) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._armies.field(actor, army, side, keep_officers=keep_officers))

    @command("Save a side's survivors in this channel's war as an army, for the next war")
    @app_commands.describe(name="What to call it (default: after the side)", side="The side (default: yours)")
    @app_commands.autocomplete(side=sides)
    async def keep(self, interaction: Interaction, name: str | None = None, side: str | None = None) -> None:
        await reply(interaction, await self._armies.keep(await privately(interaction), name, side))

    async def _change(self, interaction: Interaction, army: str, edit: Edit) -> None:
        await reply(interaction, await self._armies.change(await privately(interaction), army, edit))

    @show.autocomplete("army")
    @add.autocomplete("army")
    @attach.autocomplete("army")
    @detach.autocomplete("army")
    @rename.autocomplete("army")
    @remove.autocomplete("army")
    @force.autocomplete("army")
    @officers.autocomplete("army")
    @budget.autocomplete("army")
    @allow.autocomplete("army")
    @delete.autocomplete("army")
    @export.autocomplete("army")
    @field.autocomplete("army")
    async def _army_names(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        owner = interaction.namespace.player
        return suggest(await self._armies.names(actor_of(interaction), owner.id if owner else None), text)

    @attach.autocomplete("unit")
    @detach.autocomplete("unit")
    async def _units(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self._from_army(interaction, text, lambda army: [unit.name for unit in army.units])

    @rename.autocomplete("unit")
    @remove.autocomplete("unit")
    @officers.autocomplete("unit")
    async def _units_and_forces(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self._from_army(
            interaction, text, lambda army: [unit.name for unit in army.units] + [force.name for force in army.forces]
        )

    @force.autocomplete("division")
    @force.autocomplete("second")
    @force.autocomplete("third")
    async def _divisions(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self._from_army(interaction, text, lambda army: list(ungrouped(army.units, army.forces).values()))

    async def _from_army(
        self, interaction: Interaction, text: str, names_in: Callable[[Army], list[str]]
    ) -> list[Choice[str]]:
        army = interaction.namespace.army or ""
        return suggest(await self._armies.suggest_from(actor_of(interaction), army, names_in), text)

    @attach.autocomplete("element")
    async def _elements(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return suggest((each.name for each in (await self._armies.tables(actor_of(interaction))).elements), text)

    @add.autocomplete("infantry")
    async def _infantry(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        tables = await self._armies.tables(actor_of(interaction))
        return suggest(suited_to("infantry", tables), text)

    @add.autocomplete("armor")
    async def _armor(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        tables = await self._armies.tables(actor_of(interaction))
        return suggest(suited_to("armor", tables), text)

    @detach.autocomplete("element")
    async def _unit_elements(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        given = interaction.namespace
        return suggest(await self._armies.elements_in(actor_of(interaction), given.army or "", given.unit or ""), text)

    @add.autocomplete("echelon")
    async def _echelons(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return suggest(map(str, Echelon), text)

    @add.autocomplete("corps")
    async def _corps(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return suggest((corps.title() for corps in Corps), text)
