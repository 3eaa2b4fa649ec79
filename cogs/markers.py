"""/markers: Stargrunt's marker draws and tests.

A defer fixes who sees the answer. So a command that may answer in public first does one quick read, which says
whether the draw is private and lets any refusal stay private too.
"""

import asyncio

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.render import render
from bot.render.core.markup import clip
from bot.render.core.post import OPTIONS_A_MENU
from bot.render.tools.markers import MarkerAction, squad_choices
from bot.rules.stargrunt import lookup
from bot.rules.stargrunt.morale import MOST_THREAT, CheckKind, Confidence
from bot.rules.stargrunt.muster import LARGEST_SQUAD, MOST_SQUADS, Request
from bot.rules.text import choose, fold
from bot.services import Services
from bot.services.tools.markers import DrawSheet, Step
from cogs.components import on, picked
from cogs.replies import actor_of, begin, command, follow_up, in_place, privately, publicly, reply
from cogs.suggestions import suggest

_SQUAD = "One of your squads or specialists in this channel"
_THREAT = "The threat level, which is added to leadership"


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class MarkersCog(commands.GroupCog, group_name="markers", group_description="Draw Stargrunt markers, and test squads"):
    def __init__(self, services: Services) -> None:
        self._markers = services.markers

    @command("Draw a platoon's quality and leadership markers")
    @app_commands.rename(is_command="command")
    @app_commands.describe(
        squads="How many squads the platoon has",
        size="Troops in each squad. It picks the pool",
        sizes="Or each squad's own size, like 8, 8, 6",
        pool="Or a pool by name, whatever the size",
        name="What to call the platoon",
        is_command="A command platoon improves one marker's leadership",
        armour="A powered-armour platoon raises one marker's quality",
        specialists="How many, or their names: sniper, observer",
        private="Only you see it until you reveal it. The channel sees that you drew",
    )
    async def draw(
        self,
        interaction: Interaction,
        squads: Range[int, 1, MOST_SQUADS] | None = None,
        size: Range[int, 1, LARGEST_SQUAD] | None = None,
        sizes: str | None = None,
        pool: str | None = None,
        name: str | None = None,
        is_command: bool = False,
        armour: bool = False,
        specialists: str | None = None,
        private: bool = False,
    ) -> None:
        request = Request(
            squads=squads,
            size=size,
            sizes=sizes,
            pool=pool,
            name=name,
            command=is_command,
            armour=armour,
            specialists=specialists,
        )
        muster = await self._markers.prepare(actor_of(interaction), request)
        sheet = await self._markers.draw(await publicly(interaction), muster, private=private)
        if not private:
            await reply(interaction, sheet)
            return
        answer = await asyncio.to_thread(render, sheet)
        # The stub goes first, so that the channel learns of a draw before its owner can judge it.
        await reply(interaction, sheet.stub)
        await follow_up(interaction, answer, private=True)

    @command("Show a draw as it stands now")
    @app_commands.describe(number="The draw's number (default: your latest here)")
    async def show(self, interaction: Interaction, number: Range[int, 1] | None = None) -> None:
        seen = await self._markers.show(actor_of(interaction), number)
        await begin(interaction, private=not isinstance(seen, DrawSheet) or seen.private)
        await reply(interaction, seen)

    @command("List this channel's draws", name="list")
    async def list_draws(self, interaction: Interaction) -> None:
        await reply(interaction, await self._markers.page(await privately(interaction), 0))

    @on(MarkerAction.MARKERS_PAGE)
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await reply(interaction, await self._markers.page(await in_place(interaction), page))

    @command("Show one of your private draws to the channel")
    @app_commands.describe(number="The draw's number (default: your latest private one)")
    async def reveal(self, interaction: Interaction, number: Range[int, 1] | None = None) -> None:
        await self._reveal(interaction, number)

    @on(MarkerAction.MARKERS_REVEAL)
    async def reveal_pressed(self, interaction: Interaction, number: int) -> None:
        await self._reveal(interaction, number)

    async def _reveal(self, interaction: Interaction, number: int | None) -> None:
        draw = await self._markers.hidden_draw(actor_of(interaction), number)
        await reply(interaction, await self._markers.reveal(await publicly(interaction), draw))

    @command("Show the pools, or one pool's markers and exact odds")
    @app_commands.describe(name="The pool", size="Or the squad size that draws from it")
    async def pool(
        self, interaction: Interaction, name: str | None = None, size: Range[int, 1, LARGEST_SQUAD] | None = None
    ) -> None:
        sheet = await self._markers.pools(actor_of(interaction), name, size)
        await publicly(interaction)
        await reply(interaction, sheet)

    @draw.autocomplete("pool")
    @pool.autocomplete("name")
    async def _pools(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest([pool.name for pool in (await self._markers.pools(actor_of(interaction))).pools], typed)

    @command("Roll a confidence test for a squad, and track the result")
    @app_commands.describe(squad=_SQUAD, threat=_THREAT)
    async def confidence(self, interaction: Interaction, squad: str, threat: Range[int, 0, MOST_THREAT]) -> None:
        await self._test(interaction, "confidence", squad, threat)

    @command("Roll a reaction test for a squad")
    @app_commands.describe(squad=_SQUAD, threat=_THREAT)
    async def reaction(self, interaction: Interaction, squad: str, threat: Range[int, 0, MOST_THREAT]) -> None:
        await self._test(interaction, "reaction", squad, threat)

    async def _test(self, interaction: Interaction, kind: CheckKind, squad: str, threat: int) -> None:
        found = await self._markers.find_squad(actor_of(interaction), squad)
        actor = await begin(interaction, private=found.private)
        news = await self._markers.record(actor, found, lambda own, roll: own.check(kind, found.unit, threat, roll))
        await reply(interaction, news)

    @command("Set a squad's confidence by hand, after a rally or a mistake")
    @app_commands.describe(squad=_SQUAD, confidence="Its confidence now")
    async def correct(self, interaction: Interaction, squad: str, confidence: str) -> None:
        level = Confidence(choose(confidence, Confidence, "confidence level"))
        found = await self._markers.find_squad(actor_of(interaction), squad)
        actor = await begin(interaction, private=found.private)
        await reply(
            interaction, await self._markers.record(actor, found, lambda own, _: own.correct(found.unit, level))
        )

    @correct.autocomplete("confidence")
    async def _levels(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest([level.value for level in Confidence], typed)

    @confidence.autocomplete("squad")
    @reaction.autocomplete("squad")
    @correct.autocomplete("squad")
    async def _squads(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        number, words = lookup.split(typed)
        choices = [
            Choice(name=clip(label, 100), value=value)
            for sheet in await self._markers.own_draws(actor_of(interaction), number)
            for label, value in squad_choices(sheet)
            if all(word in fold(label) for word in fold(words).split())
        ]
        return choices[:OPTIONS_A_MENU]

    @on(MarkerAction.MARKERS_DISCARD)
    async def discard(self, interaction: Interaction, draw: int, revision: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, _: own.discard(_places(interaction)))

    @on(MarkerAction.MARKERS_ASSIGN)
    async def assign(self, interaction: Interaction, draw: int, revision: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, _: own.assign(_places(interaction)))

    @on(MarkerAction.MARKERS_IN_ORDER)
    async def assign_in_order(self, interaction: Interaction, draw: int, revision: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, _: own.assign(own.unassigned))

    @on(MarkerAction.MARKERS_COMMAND)
    async def upgrade_command(self, interaction: Interaction, draw: int, revision: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, _: own.upgrade_command(_places(interaction)[0]))

    @on(MarkerAction.MARKERS_ARMOUR)
    async def upgrade_armour(self, interaction: Interaction, draw: int, revision: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, _: own.upgrade_armour(_places(interaction)[0]))

    @on(MarkerAction.MARKERS_KEEP)
    async def keep(self, interaction: Interaction, draw: int, revision: int, choice: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, roll: own.keep(choice, roll))

    @on(MarkerAction.MARKERS_UNDO)
    async def undo(self, interaction: Interaction, draw: int, revision: int) -> None:
        await self._choose(interaction, draw, revision, lambda own, _: own.undo())

    async def _choose(self, interaction: Interaction, draw: int, revision: int, step: Step) -> None:
        # Replacing the pressed message is safe even in public: a private draw's controls are only on private ones.
        await interaction.response.defer()
        await reply(interaction, await self._markers.choose(actor_of(interaction), draw, revision, step))


def _places(interaction: Interaction) -> list[int]:
    return [int(value) for value in picked(interaction)]
