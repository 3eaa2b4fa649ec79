"""A battle in space: fleets, and any starbases, ion cannon and platforms that fight beside them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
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
from bot.rules.battles.ships import Ships
from bot.rules.battles.starbase import POINTS, POINTS_A_PERCENT, Starbase, a_third
from bot.rules.dice.stream import Roll

PLATFORM_HULL = 10
_HITS_ON = 10
_SURRENDER_ODDS = 4


@dataclass(frozen=True)
class Force:
    ships: Ships = field(default_factory=Ships)
    modifiers: tuple[Modifier, ...] = ()
    """The modifiers of its ships and fighters. The rules give none to anything that is fixed in place."""
    fighters: int = 0
    """The light cruisers that its fighters are worth, including what its carriers add."""
    bases: tuple[Starbase, ...] = ()
    bases_silenced: bool = False
    cannon: int = 0
    platforms: int = 0
    tactics: bool = False
    retakes_bases: bool = False
    """Whether its hits silence a base's guns and do no damage, as the Government's do."""
    spares_bases: bool = False
    """Whether it stops when only bases are left, in order to board them."""
    withdraws_at: int | None = None
    """The percentage of its hull that it can lose before it withdraws."""
    surrenders: bool = True
    fixed_modifier: int = 0
    """A moderator's modifier for its bases and platforms."""


class Left(NamedTuple):
    ships: Ships
    fighters: int
    bases: tuple[Starbase, ...]
    cannon: int
    platforms: int
    hull: int
    """The hull that is left of its ships and fighters."""


class Volley(NamedTuple):
    side: int
    rolls: tuple[int, ...]
    fixed_rolls: tuple[int, ...]
    """The rolls of its bases and platforms."""
    hits: int
    cannon_kills: int
    base_hits: tuple[tuple[int, int], ...] = ()
    """The 2d10 of each hit that fell on a base."""


class Check(NamedTuple):
    """A roll to see whether a damaged base explodes."""

    base: Starbase
    roll: int

    @property
    def explodes(self) -> bool:
        return self.roll <= self.base.explosion_chance


@dataclass(frozen=True)
class Round:
    initiative: Initiative | None
    """The initiative, if it was rolled this round."""
    first: int | None
    volleys: tuple[Volley, ...]
    checks: tuple[Check, ...]
    surrendered: tuple[int, ...]
    left: tuple[Left, ...]


@dataclass(frozen=True)
class FleetBattle:
    sides: tuple[Force, Force]
    rounds: tuple[Round, ...]
    winner: int | None
    ending: Ending
    left: tuple[Left, ...]
    """What each side has left. This omits surrendered ships, but includes a base that the Government retook from it."""
    surrendered: tuple[Ships, ...]
    destroyed: tuple[Ships, ...]
    """The ships that ion cannon destroyed. Any other ship that was lost is only disabled."""
    fighters_surrendered: tuple[int, ...]
    fighters_destroyed: tuple[int, ...]

    def lost(self, side: int) -> Ships:
        return self.sides[side].ships - self.left[side].ships


def is_hit(natural: int, modifier: int) -> bool:
    return natural == _HITS_ON or natural + modifier >= _HITS_ON


class _Side:
    def __init__(self, force: Force, enemy: Force) -> None:
        self.force, self.enemy = force, enemy
        self.ships = force.ships
        self.fighters = force.fighters
        self.cannon = force.cannon
        self.bases = list(force.bases)
        self.platform_hull = force.platforms * PLATFORM_HULL
        self.dents = 0
        """Hits on the smallest ship that is left."""
        self.silenced = 0
        """The bases' dice that the Government has put out."""
        self.surrendered, self.destroyed = Ships(), Ships()
        self.fighters_surrendered = self.fighters_destroyed = 0
        self.gave_up = False

    @property
    def hull(self) -> int:
        return self.ships.hull - self.dents + self.fighters

    @property
    def base_dice(self) -> int:
        return max(0, sum(base.dice for base in self.bases) - self.silenced)

    @property
    def fixed_dice(self) -> int:
        return self.platform_hull + (0 if self.force.bases_silenced else self.base_dice)

    @property
    def is_beaten(self) -> bool:
        if self.hull or self.cannon or self.platform_hull:
            return False
        if self.enemy.retakes_bases:
            return not self.base_dice
        return self.enemy.spares_bases or not self.bases

    def fire(self, side: int, roll: Roll) -> Volley:
        rolls = tuple(roll(10) for _ in range(self.hull))
        fixed = tuple(roll(10) for _ in range(self.fixed_dice))
        modifier = total(self.force.modifiers)
        hits = sum(is_hit(natural, modifier) for natural in rolls)
        hits += sum(is_hit(natural, self.force.fixed_modifier) for natural in fixed)
        if not self.force.bases_silenced:
            self.bases = [base.after_firing() for base in self.bases]
        return Volley(side, rolls, fixed, hits, a_third(self.cannon))

    def suffer(self, volley: Volley, roll: Roll) -> Volley:
        """Take a volley's hits, and return the volley with the damage that it did."""
        # Cannon cannot be attacked while the guarding fleet lives, so what is left of this volley misses them.
        was_guarded = bool(self.hull)
        kills = self._suffer_cannon(volley.cannon_kills)
        hits = self._suffer_in_fleet(volley.hits)
        if not was_guarded:
            on_cannon = min(hits, self.cannon)
            self.cannon -= on_cannon
            hits -= on_cannon
        on_platforms = min(hits, self.platform_hull)
        self.platform_hull -= on_platforms
        hits -= on_platforms
        return volley._replace(cannon_kills=kills, base_hits=self._suffer_in_bases(hits, roll))

    def _suffer_cannon(self, shots: int) -> int:
        fighters = min(shots, self.fighters)
        ships = self.ships.smallest(shots - fighters)
        self.fighters -= fighters
        self.fighters_destroyed += fighters
        self.ships -= ships
        self.destroyed += ships
        if ships:
            self.dents = 0
        return fighters + ships.count

    def _suffer_in_fleet(self, hits: int) -> int:
        """Put hits on the fighters and ships, and return how many are left over."""
        spare, on_fighters = max(0, hits - self.hull), min(hits, self.fighters)
        self.fighters -= on_fighters
        self.ships, self.dents = self.ships.after_hits(self.dents + hits - spare - on_fighters)
        return spare

    def _suffer_in_bases(self, hits: int, roll: Roll) -> tuple[tuple[int, int], ...]:
        if self.enemy.retakes_bases:
            self.silenced += hits
        if self.enemy.retakes_bases or self.enemy.spares_bases:
            return ()
        rolled: list[tuple[int, int]] = []
        for place, base in enumerate(self.bases):
            damage = base.damage
            while len(rolled) < hits and damage < POINTS:
                rolled.append((roll(10), roll(10)))
                damage += sum(rolled[-1]) * POINTS_A_PERCENT
            self.bases[place] = replace(base, damage=min(damage, POINTS))
        return tuple(rolled)

    def check_bases(self, roll: Roll) -> list[Check]:
        if self.enemy.retakes_bases or self.enemy.spares_bases:
            return []
        checks = {place: Check(base, roll(100)) for place, base in enumerate(self.bases) if base.explosion_chance}
        self.bases = [base for place, base in enumerate(self.bases) if not (place in checks and checks[place].explodes)]
        return list(checks.values())

    def must_surrender(self, enemy: "_Side") -> bool:
        outnumbered = enemy.hull + enemy.fixed_dice >= _SURRENDER_ODDS * (self.hull + self.fixed_dice)
        return self.force.surrenders and bool(self.hull) and outnumbered

    def surrender(self) -> None:
        self.gave_up = True
        self.surrendered = self.ships
        self.fighters_surrendered = self.fighters
        self.ships = Ships()
        self.fighters = self.dents = 0

    def withdraws(self) -> bool:
        before = self.force.ships.hull + self.force.fighters
        return bool(self.hull) and has_lost(self.force.withdraws_at, before, self.hull)

    def left(self) -> Left:
        platforms = -(-self.platform_hull // PLATFORM_HULL)
        return Left(self.ships, self.fighters, tuple(self.bases), self.cannon, platforms, self.hull)


def fleet_battle(attacker: Force, defender: Force, roll: Roll, *, deep_space: bool = False) -> FleetBattle:
    forces, rounds = (attacker, defender), list[Round]()
    sides = (_Side(attacker, defender), _Side(defender, attacker))
    contested = deep_space and (attacker.tactics or defender.tactics)
    each_round = initiatives(roll) if contested else repeat((None, False))
    decided = _wiped_out(sides)
    while not decided and len(rounds) < MOST_ROUNDS:
        initiative, is_new = next(each_round)
        holder = initiative.holder if initiative else None
        first = holder if holder is not None and forces[holder].tactics else None
        volleys = []
        for together in turns_to_fire(first):
            fired = [sides[side].fire(side, roll) for side in together]
            volleys += [sides[1 - volley.side].suffer(volley, roll) for volley in fired]
        checks = tuple(check for side in sides for check in side.check_bases(roll))
        decided = _wiped_out(sides) or _withdrawal(sides)
        beaten = () if decided else tuple(s for s in (ATTACKER, DEFENDER) if sides[s].must_surrender(sides[1 - s]))
        for side in beaten:
            sides[side].surrender()
        decided = decided or _wiped_out(sides)
        left = tuple(side.left() for side in sides)
        rounds.append(Round(initiative if is_new else None, first, tuple(volleys), checks, beaten, left))
    return FleetBattle(
        forces,
        tuple(rounds),
        *(decided or (None, Ending.UNDECIDED)),
        left=tuple(side.left() for side in sides),
        surrendered=tuple(side.surrendered for side in sides),
        destroyed=tuple(side.destroyed for side in sides),
        fighters_surrendered=tuple(side.fighters_surrendered for side in sides),
        fighters_destroyed=tuple(side.fighters_destroyed for side in sides),
    )


def _wiped_out(sides: Sequence[_Side]) -> tuple[int | None, Ending] | None:
    beaten = [side for side, own in enumerate(sides) if own.is_beaten]
    if len(beaten) == 1:
        return 1 - beaten[0], Ending.SURRENDERED if sides[beaten[0]].gave_up else Ending.DESTROYED
    return (None, Ending.DESTROYED) if beaten else None


def _withdrawal(sides: Sequence[_Side]) -> tuple[int, Ending] | None:
    return next(((1 - side, Ending.WITHDREW) for side, own in enumerate(sides) if own.withdraws()), None)
