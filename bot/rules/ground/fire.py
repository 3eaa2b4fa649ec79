"""Exchanges of fire: each element attacks one random enemy element, all at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice.stream import Roll
from bot.rules.ground.war import Element, Readiness, War
from bot.rules.tables import ElementType

GARRISON = "garrison"


@dataclass(slots=True)
class Fighter:
    """An element for the length of one battle."""

    unit: str
    number: int
    type: ElementType
    atr: int
    modifier: int
    air: bool


class Shot(NamedTuple):
    shooter: Fighter
    target: Fighter
    targets: int
    target_roll: int
    attack: int
    roll: int
    damage: int
    atr_left: int


class Volley(NamedTuple):
    shooters: Sequence[Fighter]
    targets: Sequence[Fighter]


def muster(war: War, unit: str, elements: Iterable[Element], readiness: Readiness = Readiness.FRESH) -> list[Fighter]:
    modifier = -1 if readiness <= Readiness.BATTERED else 0
    types = war.element_types
    return [
        Fighter(unit, number, types[name], atr, modifier, "air" in types[name].traits)
        for number, (name, atr) in enumerate(elements, 1)
    ]


def survivors(fighters: Iterable[Fighter]) -> tuple[Element, ...]:
    return tuple(Element(fighter.type.name, fighter.atr) for fighter in fighters if fighter.atr)


def in_air(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.atr and fighter.air]


def on_ground(fighters: Iterable[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.atr and not fighter.air]


def exchange(roll: Roll, *volleys: Volley) -> tuple[Shot, ...]:
    """The volleys are drawn up before any is fired, so an element destroyed here still shoots."""
    shots = []
    for shooters, targets in volleys:
        if not targets:
            continue
        for shooter in shooters:
            attack = shooter.type.aa if targets[0].air else shooter.type.ga
            if not attack:
                continue
            target_roll = roll(len(targets))
            target = targets[target_roll - 1]
            die = roll(shooter.type.df) if shooter.type.df else 0
            damage = max(0, attack + die + shooter.modifier - target.type.dv)
            target.atr = max(0, target.atr - damage)
            shots.append(Shot(shooter, target, len(targets), target_roll, attack, die, damage, target.atr))
    return tuple(shots)
