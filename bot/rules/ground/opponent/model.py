"""A battle in averages, with no dice. Only + - * / are used, which give the same floats everywhere."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from bot.rules.ground.economy import refit_for
from bot.rules.ground.officers import NO_BONUS, Bonus
from bot.rules.ground.parts import Element, Readiness, Unit
from bot.rules.ground.war import ORBIT, War

_LANDING = 2
_STRIKE = 5.5
_ODDS_SLOPE = 12
"""The factor that estimates the strength bonus, when multiplied by (difference / sum) of the two strengths."""
# A unit's worth is part its strength now, part its price at its readiness, and the rest its price alone.
_PRESENT = 0.15
_READY = 0.6
_RECOVERS = 2 / 3
_REFIT = 0.6
"""The share of a refit's price that is gain. The money could have bought a new unit, though later."""


class Force(NamedTuple):
    """The totals over some elements, in a form that lets forces be added together."""

    strength: float = 0.0
    elements: float = 0.0
    atr: float = 0.0
    attack: float = 0.0
    defense: float = 0.0
    worth: float = 0.0
    """What their side would lose with them. A garrison refills, and so has none."""
    level: float = 0.0
    """The part of that worth that goes with one readiness level."""

    def plus(self, other: "Force") -> "Force":
        return tuple.__new__(Force, map(add, self, other))

    def after(self, left: float) -> "Force":
        """Return the force with this share of its ATR left.

        Damage is spread about, so a greater share of the elements lives.
        """
        alive = 1 - (1 - left) * (1 - 0.65 * left)
        kept = _worth_left(left)
        strength, elements, atr, attack, defense, worth, level = self
        return Force(
            strength * left, elements * alive, atr * left, attack * alive, defense * alive, worth * kept, level * kept
        )


NOBODY = Force()


def together(forces: Iterable[Force]) -> Force:
    total = NOBODY
    for force in forces:
        total = total.plus(force)
    return total


def garrison_force(war: War, elements: Sequence[Element]) -> Force:
    return _force(war, elements, Readiness.FRESH, NO_BONUS, landing=False)[0]._replace(worth=0.0, level=0.0)


def unit_force(war: War, unit: Unit) -> tuple[Force, float]:
    """Return the unit as a force, and the worth that a turn's recovery would add to it."""
    force, price = _force(war, unit.elements, unit.readiness, war.bonus(unit), landing=unit.at == ORBIT)
    regained = _RECOVERS * (unit.readiness < Readiness.FRESH) * price / Readiness.FRESH
    mended = max(0.0, price * unit.readiness / Readiness.FRESH - force.strength)
    refit = sum(war.element_types[name].price for name in refit_for(war, unit, war.sides[unit.side]))
    return force, _PRESENT * (mended + regained) + _READY * regained + _REFIT * refit


def _force(
    war: War, elements: Sequence[Element], readiness: Readiness, bonus: Bonus, *, landing: bool
) -> tuple[Force, float]:
    strength = atr = attack = defense = price = 0.0
    edge = bonus.attack + bonus.adaptation + bonus.support - (readiness <= Readiness.BATTERED)
    for (name, left), count in Counter(elements).items():
        kind = war.element_types[name]
        left = max(1, left + bonus.attrition)
        unsteady = landing and not bonus.marine and "marine" not in kind.traits
        strength += count * kind.price * left / (kind.atr + bonus.attrition) * readiness / Readiness.FRESH
        atr += count * left
        attack += count * (kind.ga + (kind.df + bool(kind.df)) / 2 + edge - _LANDING * unsteady)
        defense += count * (kind.dv + bonus.defense)
        price += count * kind.price
    by_readiness = _PRESENT * strength + _READY * price * readiness / Readiness.FRESH
    worth = by_readiness + (1 - _PRESENT - _READY) * price
    level = worth if readiness is Readiness.SPENT else by_readiness / readiness
    return Force(strength, len(elements), atr, attack, defense, worth, level), price


def _worth_left(left: float) -> float:
    return 1 - (1 - left) * (1 - 0.65 * (1 - _PRESENT) * left)


def _left_after(shots: float, attack: float, target: Force) -> float:
    """Return the share of the target's ATR that survives these shots, whose attacks add up to `attack`."""
    if not shots or not target.atr:
        return 1.0
    margin = attack / shots - target.defense / target.elements
    damage = margin if margin > 2 else (margin + 2) * (margin + 2) / 8 if margin > -2 else 0.0
    # Random targets waste shots on the dead, so the share falls off about exponentially.
    share = shots * min(damage, target.atr / target.elements) / target.atr
    return 1 / (1 + share * (1 + share * (0.5 + share / 3)))


def bombarded(target: Force, strikes: int) -> Force:
    return target.after(_left_after(strikes, strikes * _STRIKE, target))


def exchange(one: Force, other: Force) -> tuple[Force, Force]:
    return (
        one.after(_left_after(other.elements, other.attack, one)),
        other.after(_left_after(one.elements, one.attack, other)),
    )


def chance(attacking: float, holding: float, lead: float) -> float:
    """Return the chance that the attacker wins the decision.

    `lead` is its modifiers less the holder's, strength aside.
    """
    if not holding:
        return 1.0
    lead += _ODDS_SLOPE * (attacking - holding) / (attacking + holding) - 0.5
    short = max(0.0, 10 - abs(lead))
    return 1 - short * short / 200 if lead > 0 else short * short / 200


def battle(attacker: Force, holder: Force, lead: float) -> tuple[float, float]:
    """Return the attacker's chance, and the worth that it keeps less the worth that the holder keeps."""
    attacker_left = _left_after(holder.elements, holder.attack, attacker)
    holder_left = _left_after(attacker.elements, attacker.attack, holder)
    taken = chance(attacker.strength * attacker_left, holder.strength * holder_left, lead)
    return taken, _kept(attacker, attacker_left, taken) - _kept(holder, holder_left, 1 - taken)


def _kept(force: Force, left: float, wins: float) -> float:
    # A winner drops a level when it loses a fifth of its ATR. The model makes that drop gradual.
    drops = 1 - wins * min(1.0, max(0.0, (left - 0.7) * 5))
    return (force.worth - force.level * drops) * _worth_left(left)
