"""/battle: one fight, or its odds. The forces are read before the defer, so that a refusal stays private."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.rules.battles.boarding import TECHNICIANS_SKILL
from bot.rules.battles.ships import BASE_TECH
from bot.rules.battles.single import names
from bot.rules.battles.single.boarding import BoardingOptions, Route, SingleBoarding
from bot.rules.battles.single.matchup import Sampled, Who
from bot.rules.battles.single.quick import QuickOptions, SingleQuick
from bot.rules.battles.single.skirmish import SingleSkirmish, SkirmishOptions
from bot.rules.battles.single.space import SingleSpaceBattle
from bot.rules.battles.single.space_options import SpaceOptions, Spies
from bot.rules.battles.starbase import TORPEDOES
from bot.services import Services
from cogs import battle_options as described
from cogs.battle_options import Bonus, Damage, Hunts, Percent, ShipCount, Skill, Tech, Torpedoes, offering
from cogs.replies import command, publicly, reply

_TROOPS = offering(*names.GROUND_PRESETS)
_FLEETS = offering(*names.FLEET_PRESETS)
_ANY_FORCE = offering(*names.GROUND_PRESETS, *names.FLEET_PRESETS)


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class BattleCog(commands.GroupCog, group_name="battle", group_description="Settle one fight, or give its odds"):
    def __init__(self, services: Services) -> None:
        self._battles = services.battles

    @command("Fight on the ground, member by member")
    @app_commands.describe(
        attacker="Such as: 10 infantry skill 1, 1 artillery",
        defender="Its force (default: the standard outpost)",
        surprised="Who is caught asleep",
        ask_surrender="Ask the defender to surrender once it is outnumbered 2:1",
        attacker_skill="One skill for the whole attacking force",
        defender_skill="One skill for the whole defending force",
        **described.MORALE,
        **described.EITHER_WITHDRAWS,
        **described.EVERY_BATTLE,
    )
    @app_commands.autocomplete(attacker=_TROOPS, defender=_TROOPS)
    async def skirmish(
        self,
        interaction: Interaction,
        attacker: str,
        defender: str = names.OUTPOST,
        odds: bool = False,
        surprised: Who | None = None,
        ask_surrender: bool = False,
        government_morale: Who | None = None,
        rescued: Who | None = None,
        attacker_skill: Skill | None = None,
        defender_skill: Skill | None = None,
        attacker_modifier: Bonus = 0,
        defender_modifier: Bonus = 0,
        attacker_withdraws: Percent | None = None,
        defender_withdraws: Percent | None = None,
    ) -> None:
        options = SkirmishOptions(
            forces=(attacker, defender),
            surprised=surprised,
            government_morale=government_morale,
            rescued=rescued,
            ask_surrender=ask_surrender,
            skills=(attacker_skill, defender_skill),
            modifiers=(attacker_modifier, defender_modifier),
            withdraws=(attacker_withdraws, defender_withdraws),
        )
        await self._answer(interaction, SingleSkirmish(options), odds=odds)

    @command("Settle a fight with one d6 a side")
    @app_commands.describe(
        attacker="Its force, if you want its skill and arms counted",
        defender="Its force, if you want its skill and arms counted",
        attacker_skill="+1 a level (default: its force's, or 0)",
        defender_skill="+1 a level (default: its force's, or 0)",
        attacker_tech="Its tech level: +1 for each above the enemy's (default: 8)",
        defender_tech="Its tech level: +1 for each above the enemy's (default: 8)",
        infantry_vs_fort="Who is infantry against a fortification: -1",
        air_vs_fort="Who has air against a fortification: +1",
        untrained="Who is an untrained fleet against a Government one: -1",
        **described.EVERY_BATTLE,
    )
    @app_commands.autocomplete(attacker=_ANY_FORCE, defender=_ANY_FORCE)
    async def quick(
        self,
        interaction: Interaction,
        attacker: str | None = None,
        defender: str | None = None,
        odds: bool = False,
        attacker_skill: Skill | None = None,
        defender_skill: Skill | None = None,
        attacker_tech: Tech = BASE_TECH,
        defender_tech: Tech = BASE_TECH,
        infantry_vs_fort: Who | None = None,
        air_vs_fort: Who | None = None,
        untrained: Who | None = None,
        attacker_modifier: Bonus = 0,
        defender_modifier: Bonus = 0,
    ) -> None:
        options = QuickOptions(
            forces=(attacker, defender),
            skills=(attacker_skill, defender_skill),
            tech=(attacker_tech, defender_tech),
            infantry_vs_fort=infantry_vs_fort,
            air_vs_fort=air_vs_fort,
            untrained=untrained,
            modifiers=(attacker_modifier, defender_modifier),
        )
        await self._answer(interaction, SingleQuick(options), odds=odds)

    @command("Fight a battle between fleets")
    @app_commands.describe(
        defender="Its force (default: a Government fleet)",
        deep_space="Far from any planet, where tactics can win the initiative",
        tactics="Who uses tactics, in deep space",
        **described.SHIPS,
        **described.EITHER_WITHDRAWS,
        **described.EVERY_BATTLE,
    )
    @app_commands.autocomplete(attacker=_FLEETS, defender=offering(*names.FLEET_PRESETS, *names.DEFENCE_PRESETS))
    async def fleet(
        self,
        interaction: Interaction,
        attacker: str,
        defender: str = names.FLEET,
        odds: bool = False,
        deep_space: bool = False,
        tactics: Who | None = None,
        government: Who | None = None,
        veteran: Who | None = None,
        attacker_tech: Tech = BASE_TECH,
        defender_tech: Tech = BASE_TECH,
        stealth: Who | None = None,
        sensors_upgraded: bool = False,
        attacker_hunts: Hunts = 0,
        defender_hunts: Hunts = 0,
        hunt_ships: ShipCount | None = None,
        attacked_early: bool = False,
        orbital_craft: Who | None = None,
        no_surrender: Who | None = None,
        attacker_modifier: Bonus = 0,
        defender_modifier: Bonus = 0,
        attacker_withdraws: Percent | None = None,
        defender_withdraws: Percent | None = None,
    ) -> None:
        options = SpaceOptions(
            forces=(attacker, defender),
            deep_space=deep_space,
            tactics=tactics,
            government=government,
            veteran=veteran,
            tech=(attacker_tech, defender_tech),
            stealth=stealth,
            sensors_upgraded=sensors_upgraded,
            hunts=(attacker_hunts, defender_hunts),
            hunt_ships=hunt_ships,
            attacked_early=attacked_early,
            orbital_craft=orbital_craft,
            no_surrender=no_surrender,
            modifiers=(attacker_modifier, defender_modifier),
            withdraws=(attacker_withdraws, defender_withdraws),
        )
        await self._answer(interaction, SingleSpaceBattle(options), odds=odds)

    @command("Attack a starbase, and whatever guards it, with ships")
    @app_commands.describe(
        defender="The base, with any ships and cannon (default: the standard starbase)",
        torpedoes="The torpedoes that a base starts with (default: 60)",
        spies="Spies aboard silence its weapons, but only before the war",
        spare_base="Beat what guards the base, and leave it for boarding",
        **described.BASE,
        **described.SHIPS,
        **described.ATTACKER_WITHDRAWS,
        **described.EVERY_BATTLE,
    )
    @app_commands.autocomplete(attacker=_FLEETS, defender=offering(*names.DEFENCE_PRESETS, *names.FLEET_PRESETS))
    async def starbase(
        self,
        interaction: Interaction,
        attacker: str,
        defender: str = names.STARBASE,
        odds: bool = False,
        damage: Damage = 0,
        torpedoes: Torpedoes = TORPEDOES,
        spies: Spies | None = None,
        recaptured: bool = False,
        spare_base: bool = False,
        government: Who | None = None,
        veteran: Who | None = None,
        attacker_tech: Tech = BASE_TECH,
        defender_tech: Tech = BASE_TECH,
        stealth: Who | None = None,
        sensors_upgraded: bool = False,
        attacker_hunts: Hunts = 0,
        defender_hunts: Hunts = 0,
        hunt_ships: ShipCount | None = None,
        attacked_early: bool = False,
        orbital_craft: Who | None = None,
        no_surrender: Who | None = None,
        attacker_modifier: Bonus = 0,
        defender_modifier: Bonus = 0,
        attacker_withdraws: Percent | None = None,
    ) -> None:
        options = SpaceOptions(
            forces=(attacker, defender),
            at_a_starbase=True,
            damage=damage,
            torpedoes=torpedoes,
            spies=spies,
            recaptured=recaptured,
            spare_base=spare_base,
            government=government,
            veteran=veteran,
            tech=(attacker_tech, defender_tech),
            stealth=stealth,
            sensors_upgraded=sensors_upgraded,
            hunts=(attacker_hunts, defender_hunts),
            hunt_ships=hunt_ships,
            attacked_early=attacked_early,
            orbital_craft=orbital_craft,
            no_surrender=no_surrender,
            modifiers=(attacker_modifier, defender_modifier),
            withdraws=(attacker_withdraws, None),
        )
        await self._answer(interaction, SingleSpaceBattle(options), odds=odds)

    @command("Board a starbase before it destroys itself")
    @app_commands.describe(
        attacker="Such as: 80 marines skill 3",
        defender="The base, or the marines met aboard (default: the standard starbase)",
        route="Where the boarders go (default: straight for the control center)",
        command_crew="Without one, nobody can stop the self-destruct (default: sent)",
        technicians_skill="The command crew's skill (default: 5)",
        spies="Spies aboard let the boarders in past the guns",
        wartime="Patrols are out (default: yes, unless spies act before the war)",
        attacker_skill="One skill for all the boarders",
        **described.BASE,
        **described.MORALE,
        **described.ATTACKER_WITHDRAWS,
        **described.EVERY_BATTLE,
    )
    @app_commands.autocomplete(attacker=offering(*names.BOARDING_PRESETS), defender=offering(*names.BASE_PRESETS))
    async def boarding(
        self,
        interaction: Interaction,
        attacker: str,
        defender: str = names.STARBASE,
        odds: bool = False,
        route: Route = "straight for the control center",
        command_crew: bool = True,
        technicians_skill: Skill = TECHNICIANS_SKILL,
        spies: Spies | None = None,
        recaptured: bool = False,
        wartime: bool | None = None,
        damage: Damage = 0,
        government_morale: Who | None = None,
        rescued: Who | None = None,
        attacker_skill: Skill | None = None,
        attacker_modifier: Bonus = 0,
        defender_modifier: Bonus = 0,
        attacker_withdraws: Percent | None = None,
    ) -> None:
        options = BoardingOptions(
            forces=(attacker, defender),
            route=route,
            command_crew=command_crew,
            technicians_skill=technicians_skill,
            spies=spies,
            recaptured=recaptured,
            wartime=wartime,
            damage=damage,
            government_morale=government_morale,
            rescued=rescued,
            skill=attacker_skill,
            modifiers=(attacker_modifier, defender_modifier),
            withdraws=attacker_withdraws,
        )
        await self._answer(interaction, SingleBoarding(options), odds=odds)

    async def _answer(self, interaction: Interaction, matchup: Sampled | SingleQuick, *, odds: bool) -> None:
        actor = await publicly(interaction)
        await reply(interaction, await (self._battles.odds if odds else self._battles.fight)(actor, matchup))
