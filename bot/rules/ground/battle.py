"""One side's attack on one point: the phases, the decision, and what it does to those who fought."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.rules import modifiers
from bot.rules.dice.stream import Dice
from bot.rules.ground import decision
from bot.rules.ground.fire import (
    GARRISON,
    Fighter,
    Shot,
    Volley,
    exchange,
    in_air,
    muster,
    muster_garrison,
    on_ground,
    survivors,
)
from bot.rules.ground.landings import settled
from bot.rules.ground.losses import TAKEN, inflict
from bot.rules.ground.parts import Element, Point, Readiness, Unit
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.kind import Order


@dataclass(frozen=True)
class Party:
    """One of the two sides in a battle, as it came."""

    side: int
    units: Sequence[Unit]
    garrison: tuple[Element, ...] = ()
    defending: bool = False
    razing: bool = False
    reserves: Collection[str] = ()
    """The units that arrive only after the Invasion phase."""
    bombarded: bool = False
    """Whether this side's strikes hit the point."""
    softened: bool = False
    """Whether another side's did, which helps marines as much but is nobody's support."""
    reconnoitred: bool = False
    struck: Mapping[str, int] = field(default_factory=dict)
    """The ATR that each unit has already lost in this battle, to bombardment."""

    @property
    def sides(self) -> set[int]:
        return {self.side, *(unit.side for unit in self.units)}


@dataclass(frozen=True)
class Phase:
    name: str
    purpose: str
    shots: tuple[Shot, ...]


@dataclass(frozen=True)
class DecisionRoll:
    strength: int
    die: int
    modifiers: decision.Modifiers

    @property
    def total(self) -> int:
        return self.die + sum(self.modifiers.values())


@dataclass(frozen=True)
class Decision:
    purpose: str
    attacker: DecisionRoll
    holder: DecisionRoll


@dataclass(frozen=True)
class Battle:
    attacker: Party
    holder: Party
    cover: int
    phases: tuple[Phase, ...]
    decision: Decision | None
    """The decision rolls, or None if a side had nothing left."""
    taken: bool
    losses: tuple[int, int]
    """Elements destroyed: the attacker's, then the holder's."""
    point: Point
    units: Mapping[str, Unit]
    """The units as the battle left them. `point` is also as the battle left it."""
    hit_at_table: tuple[Fighter, ...] | None = None
    """The elements that it damaged or destroyed, if it was settled at the table."""

    @property
    def winner(self) -> Party:
        return self.attacker if self.taken else self.holder

    @property
    def loser(self) -> Party:
        return self.holder if self.taken else self.attacker

    @property
    def shots(self) -> list[Shot]:
        return [shot for phase in self.phases for shot in phase.shots]


class _Line:
    """A party's elements while the fighting lasts."""

    def __init__(self, war: War, party: Party) -> None:
        self.war = war
        self.party = party
        supported = party.bombarded or len(party.units) > 1
        bombarded = party.bombarded or party.softened
        self.by_unit = {unit.code: muster(war, unit, supported=supported, bombarded=bombarded) for unit in party.units}
        self.garrison = muster_garrison(war, party.garrison)
        self.fighters: list[Fighter] = [fighter for unit in self.by_unit.values() for fighter in unit] + self.garrison

    def units(self) -> list[Unit]:
        return [replace(unit, elements=survivors(self.by_unit[unit.code])) for unit in self.party.units]

    def strength(self) -> int:
        return self.war.strength_of(self.units()) + self.war.strength(survivors(self.garrison))

    def losses(self) -> int:
        return sum(not fighter.atr for fighter in self.fighters)


def fight(war: War, point: Point, attacker: Party, holder: Party, dice: Dice, wave: int, cover: int) -> Battle:
    """Fight one attack on a point. A unit that is at ORBIT is landing, and `cover` is the point's after any mission."""
    attacking, holding = _Line(war, attacker), _Line(war, holder)
    purpose = f"{point.code}/{wave}"
    phases = (
        *_invasion(attacking, holding, dice, purpose),
        *_trade_fire(attacking.fighters, holding.fighters, dice, purpose),
    )

    attack_strength, hold_strength = attacking.strength(), holding.strength()
    decided = None
    if attack_strength and hold_strength:
        purpose = f"{purpose}/decision"
        roll = dice.stream(purpose)
        to_attack = decision.attacker_modifiers(war.sides[attacker.side], attack_strength, hold_strength)
        to_hold = decision.holder_modifiers(
            war.sides[holder.side], hold_strength, attack_strength, cover, defended=holder.defending
        )
        to_attack |= advantages(war, point, attacker)
        to_hold |= advantages(war, point, holder)
        decided = Decision(
            purpose,
            DecisionRoll(attack_strength, roll(decision.DIE), to_attack),
            DecisionRoll(hold_strength, roll(decision.DIE), to_hold),
        )
    taken = decided.attacker.total > decided.holder.total if decided else attack_strength > 0
    return Battle(attacker, holder, cover, phases, decided, taken, *_aftermath(war, point, attacking, holding, taken))


def settle(war: War, point: Point, attacker: Party, holder: Party, result: Order, cover: int) -> Battle:
    """Apply the table's result of an attack. The usual aftermath follows."""
    attacking, holding = _Line(war, attacker), _Line(war, holder)
    hit = tuple(
        fighter
        for line, lost in zip((attacking, holding), result.targets, strict=True)
        for fighter in inflict({**line.by_unit, GARRISON: line.garrison}, lost)
    )
    taken = result.verb == TAKEN and attacking.strength() > 0
    return Battle(attacker, holder, cover, (), None, taken, *_aftermath(war, point, attacking, holding, taken), hit)


def advantages(war: War, point: Point, party: Party) -> decision.Modifiers:
    """Return what reconnaissance and the moderator add to a party's decision roll."""
    found = {"reconnaissance": decision.RECONNAISSANCE} if party.reconnoitred else {}
    if war.modifiers and (amount := modifiers.total(war.modifiers, point.code, party.sides)):
        found["moderator"] = amount
    return found


def _aftermath(
    war: War, point: Point, attacking: _Line, holding: _Line, taken: bool
) -> tuple[tuple[int, int], Point, dict[str, Unit]]:
    """Return the losses, and the point and the units as the battle leaves them."""
    attacker = attacking.party

    if not taken:
        point = replace(point, garrison=survivors(holding.garrison))
    elif attacker.razing:
        point = replace(point, holder=None, garrison=(), razed_by=attacker.side)
    else:
        peacekeeper = any(war.bonus(unit).peacekeeper for unit in attacking.units() if unit.elements)
        point = replace(point, holder=attacker.side, double_garrison=peacekeeper)
        point = replace(point, garrison=war.fresh_garrison(point))

    winner, loser = (attacking, holding) if taken else (holding, attacking)
    units = [_after_defeat(unit) for unit in loser.units()]
    units += [
        _after_victory(war, before, unit, point, winner.party.struck.get(unit.code, 0))
        for before, unit in zip(winner.party.units, winner.units(), strict=True)
    ]
    return (attacking.losses(), holding.losses()), point, {unit.code: unit for unit in units}


def _trade_fire(attackers: list[Fighter], holders: list[Fighter], dice: Dice, battle: str) -> tuple[Phase, ...]:
    phases = []
    for name, pairings in (
        ("air to air", ((in_air, in_air),)),
        ("air to ground", ((in_air, on_ground), (on_ground, in_air))),
        ("ground to ground", ((on_ground, on_ground),)),
    ):
        volleys = [
            Volley(shooting(own), shot_at(enemy))
            for own, enemy in ((attackers, holders), (holders, attackers))
            for shooting, shot_at in pairings
        ]
        purpose = f"{battle}/{name}"
        if shots := exchange(dice.stream(purpose), *volleys):
            phases.append(Phase(name, purpose, shots))
    return tuple(phases)


def _invasion(attacking: _Line, holding: _Line, dice: Dice, battle: str) -> tuple[Phase, ...]:
    landing = on_ground(
        each for unit in attacking.party.units if unit.at == ORBIT for each in attacking.by_unit[unit.code]
    )
    if not landing:
        return ()
    there = on_ground(fighter for fighter in holding.fighters if fighter.unit not in holding.party.reserves)
    purpose = f"{battle}/invasion"
    shots = exchange(dice.stream(purpose), Volley(landing, there), Volley(there, landing), invasion=True)
    return (Phase("invasion", purpose, shots),) if shots else ()


def _after_defeat(unit: Unit) -> Unit:
    if unit.readiness is Readiness.SPENT:
        return settled(replace(unit, elements=()), REAR)
    return settled(replace(unit, readiness=unit.readiness.lowered()), ORBIT if unit.at == ORBIT else REAR)


def _after_victory(war: War, before: Unit, unit: Unit, point: Point, struck: int) -> Unit:
    had, has = total_atr(war, before) + struck, total_atr(war, unit, war.bonus(before).attrition)
    if 5 * (had - has) >= had:
        unit = replace(unit, readiness=unit.readiness.lowered())
    return settled(unit, point.code if point.holder is not None else REAR)


def total_atr(war: War, unit: Unit, extra: int | None = None) -> int:
    extra = war.bonus(unit).attrition if extra is None else extra
    return sum(max(1, element.atr + extra) for element in unit.elements)
