"""Exchanges of fire: each element attacks one random enemy element, all at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.rules.dice.stream import Roll
from bot.rules.ground.officers import NO_BONUS, Bonus
from bot.rules.ground.parts import Element, Readiness, Unit
from bot.rules.ground.war import ORBIT, War
from bot.rules.tables import ElementType

GARRISON = "garrison"
_LANDING = -2
_MARINES_AFTER_BOMBARDMENT = 1


class Modifier(NamedTuple):
    total: int
    parts: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Edge:
    """All that modifies an element in one battle."""

    against_air: Modifier
    against_ground: Modifier
    in_invasion: Modifier
    defense: int
    extra_atr: int


@dataclass(slots=True)
class Fighter:
    """An element for the length of one battle."""

    unit: str
    number: int
    type: ElementType
    atr: int
    edge: Edge
    air: bool


class Shot(NamedTuple):
    shooter: Fighter
    target: Fighter
    targets: int
    target_roll: int
    attack: int
    roll: int
    modifier: Modifier
    damage: int
    atr_left: int


class Volley(NamedTuple):
    shooters: Sequence[Fighter]
    targets: Sequence[Fighter]


def _modifier(parts: dict[str, int]) -> Modifier:
    return Modifier(sum(parts.values()), tuple((name, value) for name, value in parts.items() if value))


@lru_cache(maxsize=1024)
def _edge(bonus: Bonus, tired: bool, landing: int, supported: bool) -> Edge:
    arrival = "marines after bombardment" if landing > 0 else "landing"
    always = {"readiness": -tired, arrival: landing, "tactical adaptation": bonus.adaptation}
    ground = always | {"officer": bonus.attack, "tactical support": bonus.support * supported}
    invasion = ground | {"invasion specialist": bonus.invasion}
    return Edge(_modifier(always), _modifier(ground), _modifier(invasion), bonus.defense, bonus.attrition)


PLAIN = _edge(NO_BONUS, False, 0, False)


def muster(war: War, unit: Unit, *, supported: bool = False, bombarded: bool = False) -> list[Fighter]:
    bonus, tired = war.bonus(unit), unit.readiness <= Readiness.BATTERED
    landing = unit.at == ORBIT
    as_marine = _edge(bonus, tired, _MARINES_AFTER_BOMBARDMENT if landing and bombarded else 0, supported)
    as_other = as_marine if bonus.marine else _edge(bonus, tired, _LANDING if landing else 0, supported)
    fighters = []
    for number, (name, atr) in enumerate(unit.elements, 1):
        kind = war.element_types[name]
        edge = as_marine if "marine" in kind.traits else as_other
        fighters.append(Fighter(unit.code, number, kind, max(1, atr + bonus.attrition), edge, "air" in kind.traits))
    return fighters


def muster_garrison(war: War, elements: Iterable[Element]) -> list[Fighter]:
    types = war.element_types
    return [Fighter(GARRISON, number, types[name], atr, PLAIN, False) for number, (name, atr) in enumerate(elements, 1)]


def survivors(fighters: Iterable[Fighter]) -> tuple[Element, ...]:
    return tuple(Element(each.type.name, each.atr - each.edge.extra_atr) for each in fighters if each.atr)


def in_air(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.atr and fighter.air]


def on_ground(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.atr and not fighter.air]


def exchange(roll: Roll, *volleys: Volley, invasion: bool = False) -> tuple[Shot, ...]:
    """Fire the volleys and return every shot.

    The volleys are drawn up before any is fired, so an element destroyed here still shoots.
    """
    shots = []
    for shooters, targets in volleys:
        if not targets:
            continue
        at_air, count = targets[0].air, len(targets)
        for shooter in shooters:
            kind, edge = shooter.type, shooter.edge
            attack = kind.aa if at_air else kind.ga
            if not attack:
                continue
            modifier = edge.against_air if at_air else edge.in_invasion if invasion else edge.against_ground
            target_roll = roll(count)
            target = targets[target_roll - 1]
            die = roll(kind.df) if kind.df else 0
            damage = max(0, attack + die + modifier.total - target.type.dv - target.edge.defense)
            target.atr = max(0, target.atr - damage)
            shots.append(Shot(shooter, target, count, target_roll, attack, die, modifier, damage, target.atr))
    return tuple(shots)
