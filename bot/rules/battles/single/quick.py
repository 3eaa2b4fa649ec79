"""Settling /battle quick, whose forces are optional: they only supply skills and say who faces a fortification."""

from dataclasses import dataclass
from fractions import Fraction

from bot.rules.battles.common import ATTACKER, DEFENDER, Modifier, ruling, total
from bot.rules.battles.log import quick_log
from bot.rules.battles.quick import attackers_chance, quick_battle, quick_modifiers
from bot.rules.battles.ships import BASE_TECH
from bot.rules.battles.single.matchup import (
    ROLES,
    SIDES,
    TITLES,
    WINS,
    Account,
    Briefing,
    Fact,
    Side,
    Who,
    about,
    applies,
)
from bot.rules.battles.single.muster import HEADS
from bot.rules.battles.single.reading import TypedForce, read_force
from bot.rules.battles.troops import Arm
from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.text import counted, listed


@dataclass(frozen=True)
class QuickOptions:
    """These are the options of a quick battle. Each pair is the attacker's, then the defender's."""

    forces: tuple[str | None, str | None] = (None, None)
    skills: tuple[int | None, int | None] = (None, None)
    tech: tuple[int, int] = (BASE_TECH, BASE_TECH)
    infantry_vs_fort: Who | None = None
    air_vs_fort: Who | None = None
    untrained: Who | None = None
    modifiers: tuple[int, int] = (0, 0)


class SingleQuick:
    def __init__(self, options: QuickOptions) -> None:
        forces = [_force(options, side) for side in SIDES]
        self.sides = _modifiers(options, forces, ATTACKER), _modifiers(options, forces, DEFENDER)
        sides = tuple(Side(options.forces[side] or "", self.sides[side]) for side in SIDES)
        uncounted = "Numbers and the Government's +4" if any(f and f.government for f in forces) else "Numbers"
        notes = (f"{uncounted} do not count in a quick battle.",) if any(forces) else ()
        self.briefing = Briefing("Quick battle", sides, "rolling ties again", notes)

    def settle(self, roll: Roll) -> Account:
        battle = quick_battle(self.sides, roll)
        last, ties = battle.rolls[-1], len(battle.rolls) - 1
        totals = [last[side] + total(self.sides[side]) for side in SIDES]
        story = f"{max(totals)} beats {min(totals)}" + (f", after {counted(ties, 'tie')}." if ties else ".")
        facts = []
        for side in SIDES:
            in_all = f", for a total of {totals[side]}" if self.sides[side] else ""
            facts.append((Fact("Rolled", f"{last[side]}{in_all}"),))
        return Account(WINS[battle.winner], story, tuple(facts), tuple(quick_log(battle, TITLES)))

    def chances(self) -> dict[str, Fraction]:
        chance = attackers_chance(self.sides)
        return {WINS[ATTACKER]: chance, WINS[DEFENDER]: 1 - chance}


def _force(options: QuickOptions, side: int) -> TypedForce | None:
    text = options.forces[side]
    with about(side):
        return None if text is None else read_force(text, needs_counts=False)


def _modifiers(options: QuickOptions, forces: list[TypedForce | None], side: int) -> tuple[Modifier, ...]:
    own, enemy, skill = forces[side], forces[1 - side], options.skills[side]
    at_a_fort = own if enemy and enemy.count(Arm.GUN) else None
    return quick_modifiers(
        skill=_skill(own, side) if skill is None else skill,
        tech_advantage=options.tech[side] - options.tech[1 - side],
        infantry_against_fortification=applies(options.infantry_vs_fort, side)
        or bool(at_a_fort and at_a_fort.count(Arm.INFANTRY, *HEADS)),
        air_against_fortification=applies(options.air_vs_fort, side) or bool(at_a_fort and at_a_fort.count(Arm.AIR)),
        untrained_against_government=applies(options.untrained, side),
    ) + ruling(options.modifiers[side])


def _skill(force: TypedForce | None, side: int) -> int:
    with about(side):
        skills = sorted({group.sure_skill() for group in force.groups}) if force else [0]
    if len(skills) > 1:
        raise Refusal(
            f"The {ROLES[side]} has skills {listed(map(str, skills))}, and a quick battle takes one. "
            f"Say which with {ROLES[side]}_skill."
        )
    return skills[0]
