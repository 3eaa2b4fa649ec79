"""A quick battle: one d6 a side, and the higher total wins."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from bot.rules.battles.common import ATTACKER, DEFENDER, Modifier, in_force, total
from bot.rules.dice.stream import Roll

Sides = tuple[tuple[Modifier, ...], tuple[Modifier, ...]]


@dataclass(frozen=True)
class QuickBattle:
    sides: Sides
    rolls: tuple[tuple[int, int], ...]
    """Each pair of dice that was rolled. All but the last were ties."""
    winner: int


def quick_modifiers(
    *,
    skill: int = 0,
    tech_advantage: int = 0,
    infantry_against_fortification: bool = False,
    air_against_fortification: bool = False,
    untrained_against_government: bool = False,
) -> tuple[Modifier, ...]:
    return in_force(
        ("skill", skill),
        ("better tech", max(0, tech_advantage)),
        ("infantry against a fortification", -infantry_against_fortification),
        ("air against a fortification", int(air_against_fortification)),
        ("an untrained fleet against a Government one", -untrained_against_government),
    )


def _lead(sides: Sides, rolls: tuple[int, ...]) -> int:
    return rolls[ATTACKER] + total(sides[ATTACKER]) - rolls[DEFENDER] - total(sides[DEFENDER])


def quick_battle(sides: Sides, roll: Roll) -> QuickBattle:
    rolls = [(roll(6), roll(6))]
    while not _lead(sides, rolls[-1]):
        rolls.append((roll(6), roll(6)))
    return QuickBattle(sides, tuple(rolls), ATTACKER if _lead(sides, rolls[-1]) > 0 else DEFENDER)


def attackers_chance(sides: Sides) -> Fraction:
    leads = [lead for rolls in product(range(1, 7), repeat=2) if (lead := _lead(sides, rolls))]
    return Fraction(sum(lead > 0 for lead in leads), len(leads))
