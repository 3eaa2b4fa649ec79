"""The members of a ground force, and what one shot does to one of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.battles.common import Modifier, in_force

_WOUNDS, _KILLS = 3, 6
_ON_THE_SURPRISED = 2
OUTPOST_SKILL = 5


class Arm(StrEnum):
    """The kinds of member, listed from the greatest threat to the least."""

    GUN = "fortified gun"
    ARTILLERY = "artillery"
    MISSILE = "missile"
    TANK = "tank"
    AIR = "air unit"
    VEHICLE = "vehicle"
    INFANTRY = "infantry"


THREAT = {arm: place for place, arm in enumerate(Arm)}
CREWED = (Arm.TANK, Arm.VEHICLE)
_MADE_FOR = {
    Arm.ARTILLERY: (Arm.GUN,),
    Arm.MISSILE: (Arm.GUN, Arm.AIR),
    Arm.TANK: CREWED,
    Arm.AIR: (Arm.GUN, Arm.ARTILLERY),
}


class Effect(StrEnum):
    MISS = "misses"
    WOUND = "wounds"
    KILL = "kills"


@dataclass(frozen=True)
class Member:
    """One member of a force: 100 troops, or one vehicle, gun or air unit. Aboard a starbase it is 10 marines."""

    arm: Arm
    skill: int
    wounded: bool = False


def members(skill: int, counts: Iterable[tuple[Arm, int]]) -> tuple[Member, ...]:
    return tuple(member for arm, count in counts for member in [Member(arm, skill)] * count)


def morale(*, rebel_defeats_known: bool = False, rescued: bool = False) -> tuple[Modifier, ...]:
    return in_force(("known rebel defeats", int(rebel_defeats_known)), ("a rescued army", -rescued))


def is_made_for(firer: Member, target: Member) -> bool:
    return target.arm in _MADE_FOR.get(firer.arm, ())


def aim(firer: Member, target: Member, *, on_the_surprised: bool = False) -> int:
    """Return the modifier for this firer against this target, without their sides' own modifiers."""
    if target.arm is not Arm.INFANTRY:
        return 0 if is_made_for(firer, target) else -1
    lead = max(0, firer.skill - target.skill)
    return lead + _ON_THE_SURPRISED if on_the_surprised and firer.arm is Arm.INFANTRY else lead


def effect(natural: int, modifier: int, *, against_the_initiative: bool = False) -> Effect:
    if natural + modifier < _WOUNDS:
        return Effect.MISS
    if natural + modifier < _KILLS or (against_the_initiative and natural < _KILLS):
        return Effect.WOUND
    return Effect.KILL


def puts_out(firer: Member, target: Member, result: Effect) -> bool:
    """Say whether the result kills or disables the target."""
    return result is Effect.KILL or (result is Effect.WOUND and (target.wounded or is_made_for(firer, target)))
