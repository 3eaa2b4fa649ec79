"""A skirmish: every member rolls a d10 a round, until a side is gone, gives up or falls back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from bot.rules.battles.common import (
    ATTACKER,
    DEFENDER,
    MOST_ROUNDS,
    Ending,
    Initiative,
    Modifier,
    has_lost,
    initiatives,
    total,
    turns_to_fire,
)
from bot.rules.battles.troops import CREWED, THREAT, Arm, Effect, Member, aim, effect, puts_out
from bot.rules.dice.stream import Roll

_ON_EACH_TARGET = 2
_AWAKE_ONE_IN = 3
_SURRENDER_ODDS = 2


@dataclass(frozen=True)
class Troops:
    members: tuple[Member, ...]
    modifiers: tuple[Modifier, ...] = ()
    asleep: bool = False
    asked_to_surrender: bool = False
    withdraws_at: int | None = None
    """The percentage of its members that it can lose before it withdraws."""


class Shot(NamedTuple):
    firer: Member
    target: Member
    place: int
    """The target's place in the order of threat, from 1."""
    natural: int
    modifier: int
    effect: Effect
    puts_out: bool


@dataclass(frozen=True)
class Round:
    initiative: Initiative | None
    """The initiative, if it was rolled this round."""
    volleys: tuple[tuple[int, tuple[Shot, ...]], ...]
    left: tuple[tuple[Member, ...], ...]


@dataclass(frozen=True)
class Skirmish:
    sides: tuple[Troops, Troops]
    rounds: tuple[Round, ...]
    winner: int | None
    ending: Ending

    @property
    def left(self) -> tuple[tuple[Member, ...], ...]:
        """Return each side's survivors, those who surrendered included. The victors have gained their level."""
        standing = self.rounds[-1].left if self.rounds else tuple(side.members for side in self.sides)
        return tuple(
            tuple(replace(member, skill=member.skill + 1) for member in own) if side == self.winner else own
            for side, own in enumerate(standing)
        )


def skirmish(attacker: Troops, defender: Troops, roll: Roll, most_rounds: int = MOST_ROUNDS) -> Skirmish:
    sides, rounds = (attacker, defender), list[Round]()
    standing = [_by_threat(side.members) for side in sides]
    for initiative, is_new in islice(initiatives(roll, (attacker.asleep, defender.asleep)), most_rounds):
        volleys = []
        for together in turns_to_fire(initiative.holder):
            fired = [(side, _volley(sides, standing, side, initiative, not rounds, roll)) for side in together]
            for side, (shots, targets_left) in fired:
                standing[1 - side] = targets_left
                volleys.append((side, shots))
        standing = [_combine_wounded(own) for own in standing]
        rounds.append(Round(initiative if is_new else None, tuple(volleys), tuple(standing)))
        if decided := _decision(sides, standing):
            return Skirmish(sides, tuple(rounds), *decided)
    return Skirmish(sides, tuple(rounds), None, Ending.UNDECIDED)


def _by_threat(members: Sequence[Member]) -> tuple[Member, ...]:
    return tuple(sorted(members, key=lambda member: (THREAT[member.arm], -member.skill, member.wounded)))


def _volley(
    sides: Sequence[Troops],
    standing: Sequence[tuple[Member, ...]],
    side: int,
    initiative: Initiative,
    is_first_round: bool,
    roll: Roll,
) -> tuple[tuple[Shot, ...], tuple[Member, ...]]:
    """Fire one side's volley. Return the shots, and the enemy's members afterwards."""
    own, enemy = sides[side], 1 - side
    targets = list(standing[enemy])
    firers = standing[side][::_AWAKE_ONE_IN] if own.asleep and is_first_round else standing[side]
    on_the_surprised = initiative.asleep[enemy] and initiative.holder == side
    shots, out, bonus = [], set(), total(own.modifiers)
    for number, firer in enumerate(firers if targets else ()):
        place = number // _ON_EACH_TARGET % len(targets)
        target, natural = targets[place], roll(10)
        modifier = bonus + aim(firer, target, on_the_surprised=on_the_surprised)
        result = effect(natural, modifier, against_the_initiative=initiative.holder == enemy)
        is_out = puts_out(firer, target, result)
        shots.append(Shot(firer, target, place + 1, natural, modifier, result, is_out))
        if is_out:
            out.add(place)
        elif result is Effect.WOUND and target.arm is Arm.INFANTRY:
            targets[place] = replace(target, wounded=True)
    crews = [Member(Arm.INFANTRY, targets[place].skill) for place in out if targets[place].arm in CREWED]
    return tuple(shots), _by_threat([target for place, target in enumerate(targets) if place not in out] + crews)


def _combine_wounded(members: Sequence[Member]) -> tuple[Member, ...]:
    """Combine each two wounded members into one whole member, which has the lower skill of the two."""
    wounded = [member for member in members if member.wounded]
    pairs = [replace(member, wounded=False) for member in wounded[1::2]]
    odd_one = wounded[-1:] if len(wounded) % 2 else []
    return _by_threat([member for member in members if not member.wounded] + pairs + odd_one)


def _decision(sides: Sequence[Troops], standing: Sequence[Sequence[Member]]) -> tuple[int | None, Ending] | None:
    counts = [len(own) for own in standing]
    if not all(counts):
        return next((side for side, count in enumerate(counts) if count), None), Ending.DESTROYED
    for side in (DEFENDER, ATTACKER):
        if sides[side].asked_to_surrender and counts[1 - side] >= _SURRENDER_ODDS * counts[side]:
            return 1 - side, Ending.SURRENDERED
    for side in (ATTACKER, DEFENDER):
        if has_lost(sides[side].withdraws_at, len(sides[side].members), counts[side]):
            return 1 - side, Ending.WITHDREW
    return None
