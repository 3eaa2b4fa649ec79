"""Boarding a starbase: an hour in which to take the control center and stop the self-destruct."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.battles.common import ATTACKER, Modifier
from bot.rules.battles.fleet import is_hit
from bot.rules.battles.skirmish import Skirmish, Troops, skirmish
from bot.rules.battles.starbase import Starbase
from bot.rules.battles.troops import Arm, Member
from bot.rules.dice.stream import Roll

MARINES_A_MEMBER = 10
MINUTES_A_ROUND = 5
TECHNICIANS_SKILL = 5
MARINES_SKILL = 5
_ROUNDS_AN_HOUR = 60 // MINUTES_A_ROUND
_MARINE, _PATROL = Member(Arm.INFANTRY, MARINES_SKILL), Member(Arm.INFANTRY, 1)
_MARINES, _GUARDS, _PATROLS = 180, 20, 120


class Fate(StrEnum):
    TAKEN = "taken"
    REPELLED = "repelled"
    BLOWN_UP = "blown up"
    """The base destroyed itself, along with the boarders and the ships nearby."""


@dataclass(frozen=True)
class Plan:
    straight: bool = True
    """Whether the boarders go straight for the control center. Otherwise they sweep the whole base."""
    command_crew: bool = True
    spies: bool = False
    wartime: bool = True
    technicians_skill: int = TECHNICIANS_SKILL
    meets: tuple[Member, ...] = ()
    """The defenders that the boarders meet, in place of the base's own marines and patrols."""


@dataclass(frozen=True)
class Boarding:
    party: Troops
    plan: Plan
    gun_rolls: tuple[int, ...]
    shot_down: int
    fight: Skirmish | None
    """The fight aboard, or None if nobody got aboard."""
    tries: tuple[int, ...]
    fate: Fate

    @property
    def minutes(self) -> int:
        rounds = (len(self.fight.rounds) if self.fight else 0) + len(self.tries)
        return MINUTES_A_ROUND * (_ROUNDS_AN_HOUR if self.fate is Fate.BLOWN_UP else rounds)


def defenders(plan: Plan) -> tuple[Member, ...]:
    if plan.meets:
        return plan.meets
    marines, patrols = (_GUARDS, MARINES_A_MEMBER) if plan.straight else (_MARINES, _PATROLS)
    if not plan.wartime:
        patrols = 0
    return (_MARINE,) * (marines // MARINES_A_MEMBER) + (_PATROL,) * (patrols // MARINES_A_MEMBER)


def board(
    party: Troops, base: Starbase, plan: Plan, roll: Roll, defenders_modifiers: tuple[Modifier, ...] = ()
) -> Boarding:
    gun_rolls = () if plan.spies else tuple(roll(10) for _ in range(base.dice))
    shot_down = min(len(party.members), sum(is_hit(natural, 0) for natural in gun_rolls))
    if shot_down == len(party.members):
        return Boarding(party, plan, gun_rolls, shot_down, None, (), Fate.REPELLED)
    aboard = replace(party, members=party.members[shot_down:])
    fight = skirmish(aboard, Troops(defenders(plan), defenders_modifiers), roll, _ROUNDS_AN_HOUR)
    if fight.winner != ATTACKER:
        fate = Fate.BLOWN_UP if fight.winner is None else Fate.REPELLED
        return Boarding(party, plan, gun_rolls, shot_down, fight, (), fate)
    tries: list[int] = []
    while plan.command_crew and len(fight.rounds) + len(tries) < _ROUNDS_AN_HOUR:
        tries.append(roll(10))
        if tries[-1] <= plan.technicians_skill:
            return Boarding(party, plan, gun_rolls, shot_down, fight, tuple(tries), Fate.TAKEN)
    return Boarding(party, plan, gun_rolls, shot_down, fight, tuple(tries), Fate.BLOWN_UP)
